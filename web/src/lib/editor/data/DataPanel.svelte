<!-- @component The selected node's rows, from a preview or from the run on show. -->
<script lang="ts" module>
  let rows = $state(20);
</script>

<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import NodeRows from "#lib/runs/NodeRows.svelte";
  import Button from "#lib/ui/Button.svelte";
  import { useEditor } from "../state/editor.svelte.ts";
  import Preview from "./Preview.svelte";

  let { id, onhide }: { id: string; onhide: () => void } = $props();

  const editor = useEditor();

  const { runs } = editor;

  const counts = $derived(runs.shown?.nodes[id]);
  const run = $derived(counts?.op === editor.graph.nodes.get(id)?.op ? runs.shown : undefined);
  /** A run of this very pipeline has more to show than a preview at an output, or where rows failed. */
  const telling = $derived(run && run.version >= editor.changedAt && (counts?.failed || run.outputs.includes(id)));
  const browsing = $derived(Boolean(run && (runs.browsing ?? telling)));
</script>

{#snippet controls()}
  {#if run}
    <div class="sources row small" role="group" aria-label="Source of the rows">
      <button aria-pressed={!browsing} onclick={() => (runs.browsing = false)}>Preview</button>
      <button aria-pressed={browsing} onclick={() => (runs.browsing = true)}>
        {run.createdAt < runs.newest ? "Chosen run" : "Last run"}
      </button>
    </div>
  {/if}
  <Button size="sm" variant="ghost" icon={ChevronDown} label="Hide the rows" onclick={onhide} />
{/snippet}

{#if run && browsing}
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
