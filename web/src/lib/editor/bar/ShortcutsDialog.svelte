<script lang="ts">
  import Dialog from "#lib/ui/Dialog.svelte";
  import { SHORTCUTS, showKeys } from "../canvas/shortcuts.ts";

  let { onclose }: { onclose: () => void } = $props();

  const ENTRIES = [
    ...Object.values(SHORTCUTS).map(({ label, keys }) => [label, showKeys(keys[0] ?? "")]),
    ["Copy, cut, paste", showKeys("mod+C X V")],
    ["Select the next node", "← ↑ ↓ →"],
    ["Move the selection", "Shift ← ↑ ↓ →"],
    ["Select several", "Shift drag"],
    ["Zoom", showKeys("mod+scroll")],
  ];
</script>

<Dialog title="Keyboard shortcuts" size="lg" {onclose}>
  <dl>
    {#each ENTRIES as [label, keys = ""] (label)}
      <div class="row">
        <dt class="grow">{label}</dt>
        <dd class="row">
          {#each keys.split(" ") as key (key)}<kbd>{key}</kbd>{/each}
        </dd>
      </div>
    {/each}
  </dl>
</Dialog>

<style>
  dl {
    columns: 260px;
    column-gap: 36px;
  }
  div {
    height: 30px;
    break-inside: avoid;
  }
  dd {
    --gap: 3px;
  }
</style>
