<!-- @component The selected node's rows, from a preview or from the run on show. -->
<script lang="ts" module>
  let rows = $state(20);
  let wanted = $state<"preview" | "run">("preview");
</script>

<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import NodeRows from "#lib/runs/NodeRows.svelte";
  import Button from "#lib/ui/Button.svelte";
  import { useEditor } from "../state/editor.svelte.ts";
  import Preview from "./Preview.svelte";

  let { id, onhide }: { id: string; onhide: () => void } = $props();

  const editor = useEditor();

  const run = $derived(editor.runs.shown?.nodes[id] ? editor.runs.shown : undefined);
  const source = $derived(run ? wanted : "preview");
</script>

{#snippet controls()}
  {#if run}
    <div class="sources row small" role="group" aria-label="Source of the rows">
      <button aria-pressed={source === "preview"} onclick={() => (wanted = "preview")}>Preview</button>
      <button aria-pressed={source === "run"} onclick={() => (wanted = "run")}>Last run</button>
    </div>
  {/if}
  <Button size="sm" variant="ghost" icon={ChevronDown} label="Hide the rows" onclick={onhide} />
{/snippet}

{#if run && source === "run"}
  {#key run.id}<NodeRows {run} node={id} {controls} />{/key}
{:else}
  <Preview {id} bind:rows {controls} />
{/if}

<style>
  .sources {
    --gap: 0;
    padding: 2px;
    border-radius: var(--radius);
    background: var(--hover);
  }
  .sources button {
    padding: 2px 8px;
    border-radius: var(--radius-sm);
    color: var(--text-muted);
    font-weight: 500;
  }
  .sources [aria-pressed="true"] {
    background: var(--surface);
    box-shadow: var(--shadow-sm);
    color: var(--text);
  }
</style>
