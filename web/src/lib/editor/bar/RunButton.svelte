<!-- @component Starts a run: at once where it is free, and after an estimate where it calls a model. -->
<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import Play from "@lucide/svelte/icons/play";
  import { api } from "#lib/api/client.ts";
  import type { Run } from "#lib/runs/run.ts";
  import Button from "#lib/ui/Button.svelte";
  import { attempt } from "#lib/ui/toast.ts";
  import { callsModel } from "../canvas/describe.ts";
  import { dispatch, hintOf } from "../canvas/shortcuts.ts";
  import { useEditor } from "../state/editor.svelte.ts";
  import { obstaclesOf } from "./problems.ts";
  import Problems from "./Problems.svelte";

  const editor = useEditor();

  let listing = $state(false);
  let asking = $state(false);
  let starting = $state(false);

  async function started({ id }: Run) {
    editor.select([]);
    editor.panel = "runs";
    editor.runs.browsing = undefined;
    await editor.runs.show(id);
  }

  async function run(ask: boolean) {
    if (starting || !editor.canEdit) return;
    starting = true;
    await attempt(async () => {
      await editor.saved();
      if (obstaclesOf(editor).length > 0) listing = true;
      else if (ask || editor.shown.nodes.some(({ op, params }) => callsModel(editor.operators.get(op), params)))
        asking = true;
      else await started(await api("POST W/pipelines/:pipeline/runs", editor.at));
    });
    starting = false;
  }
</script>

<svelte:window onkeydown={(event) => dispatch(event, { run: () => run(false) })} />

<Problems bind:open={listing} />
{#if editor.session.canEdit}
  {const disabled = $derived(!editor.canEdit || editor.session.status !== "live")}
  <div class="split">
    <Button
      variant="primary"
      icon={Play}
      title={hintOf("run")}
      busy={starting}
      {disabled}
      onclick={() => void run(false)}
    >
      Run
    </Button>
    <Button variant="primary" icon={ChevronDown} label="Run with options" {disabled} onclick={() => void run(true)} />
  </div>
{/if}

{#if asking}
  {#await import("#lib/runs/StartRunDialog.svelte") then { default: StartRunDialog }}
    <StartRunDialog pipeline={editor.at.pipeline} onstarted={started} onclose={() => (asking = false)} />
  {/await}
{/if}

<style>
  .split {
    display: flex;
    gap: 1px;
  }
  .split > :global(.button:first-child) {
    border-radius: var(--radius) 0 0 var(--radius);
  }
  .split > :global(.button:last-child) {
    width: 24px;
    border-radius: 0 var(--radius) var(--radius) 0;
  }
</style>
