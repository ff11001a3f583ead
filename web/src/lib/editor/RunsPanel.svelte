<!-- @component The run whose counts are on the canvas, above the list of all the pipeline's runs. -->
<script lang="ts">
  import RunList from "#lib/runs/RunList.svelte";
  import RunSummary from "#lib/runs/RunSummary.svelte";
  import { attempt } from "#lib/ui/toast.ts";
  import { useEditor } from "./state/editor.svelte.ts";

  const editor = useEditor();
  const { runs } = editor;

  const turn = $derived(`${runs.shown?.status} ${runs.newest}`);
</script>

{#if runs.shown}
  <div class="shown"><RunSummary run={runs.shown} onchange={({ id }) => runs.show(id)} /></div>
{/if}
{#key turn}<RunList
    pipeline={editor.at.pipeline}
    onselect={({ id }) => attempt(() => runs.show(id).then(() => (runs.browsing = true)))}
  />{/key}

<style>
  .shown {
    padding: 14px;
    border-bottom: 1px solid var(--border);
  }
</style>
