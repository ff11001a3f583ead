<script lang="ts">
  import Maximize from "@lucide/svelte/icons/maximize";
  import Wand from "@lucide/svelte/icons/wand-sparkles";
  import Plus from "@lucide/svelte/icons/plus";
  import Redo from "@lucide/svelte/icons/redo-2";
  import Undo from "@lucide/svelte/icons/undo-2";
  import ZoomIn from "@lucide/svelte/icons/zoom-in";
  import ZoomOut from "@lucide/svelte/icons/zoom-out";
  import Button from "#lib/ui/Button.svelte";
  import { attempt } from "#lib/ui/toast.ts";
  import Tooltip from "#lib/ui/Tooltip.svelte";
  import type { Icon } from "#lib/ui/types.ts";
  import { useEditor } from "../state/editor.svelte.ts";
  import { hintOf, SHORTCUTS, type Shortcut } from "./shortcuts.ts";

  let { commands }: { commands: Partial<Record<Shortcut, () => unknown>> } = $props();

  const editor = useEditor();
</script>

{#snippet tool(name: Shortcut, icon: Icon, disabled = false)}
  <Tooltip text={SHORTCUTS[name].label} keys={hintOf(name)}>
    {#snippet children(props)}
      <Button
        {...props}
        variant="ghost"
        {icon}
        {disabled}
        aria-label={SHORTCUTS[name].label}
        onclick={() => void attempt(() => commands[name]?.())}
      />
    {/snippet}
  </Tooltip>
{/snippet}

<div class="toolbar card row" role="group" aria-label="Canvas tools">
  {#if editor.canEdit}
    <Button variant="ghost" icon={Plus} class="add" onclick={commands.add}>Add node</Button>
    <hr />
    {@render tool("undo", Undo, !editor.history.canUndo)}
    {@render tool("redo", Redo, !editor.history.canRedo)}
    {@render tool("tidy", Wand)}
    <hr />
  {/if}
  {@render tool("zoomOut", ZoomOut)}
  {@render tool("zoomIn", ZoomIn)}
  {@render tool("fit", Maximize)}
</div>

<style>
  .toolbar {
    --gap: 0;
    position: absolute;
    bottom: 12px;
    left: 12px;
    z-index: 5;
    padding: 3px;
    background: var(--raised);
    box-shadow: var(--shadow-sm);
  }
  .toolbar :global(.add.ghost) {
    color: var(--text);
  }
  hr {
    height: 16px;
    margin: 0 3px;
    border: 0;
    border-left: 1px solid var(--border);
  }
</style>
