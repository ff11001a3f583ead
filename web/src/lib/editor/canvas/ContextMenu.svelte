<script lang="ts">
  import { DropdownMenu } from "bits-ui";
  import { attempt } from "#lib/ui/toast.ts";
  import type { Position } from "#worker/pipeline/document.ts";
  import { hintOf, type Shortcut } from "./shortcuts.ts";

  interface Props {
    point: Position;
    entries: [Shortcut, string][];
    commands: Partial<Record<Shortcut, () => unknown>>;
    onclose: () => void;
  }

  let { point, entries, commands, onclose }: Props = $props();

  // svelte-ignore state_referenced_locally
  const rect = new DOMRect(point.x, point.y);
</script>

<DropdownMenu.Root open onOpenChange={onclose}>
  <DropdownMenu.Portal>
    <DropdownMenu.Content class="popover" align="start" customAnchor={{ getBoundingClientRect: () => rect }}>
      {#each entries as [name, label] (name)}
        <DropdownMenu.Item class="option" onSelect={() => attempt(() => commands[name]?.())}>
          <span class="grow">{label}</span><span class="muted small">{hintOf(name)}</span>
        </DropdownMenu.Item>
      {/each}
    </DropdownMenu.Content>
  </DropdownMenu.Portal>
</DropdownMenu.Root>
