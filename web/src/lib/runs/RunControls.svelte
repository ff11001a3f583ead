<!-- @component What can be done to a run in its present state. -->
<script lang="ts">
  import Pause from "@lucide/svelte/icons/pause";
  import Play from "@lucide/svelte/icons/play";
  import RotateCw from "@lucide/svelte/icons/rotate-cw";
  import { api } from "../api/client.ts";
  import { session } from "../session.ts";
  import { Button, confirm, Menu } from "../ui/index.ts";
  import BudgetDialog from "./BudgetDialog.svelte";
  import { hasEnded, isGoing, type Run } from "./run.ts";

  interface Props {
    run: Run;
    size?: "sm" | "md";
    /** Gets the run as it now is, or the new run that a retry started. */
    onchange: (run: Run) => unknown;
    ondelete?: () => unknown;
  }

  let { run, size, onchange, ondelete }: Props = $props();
  let budgeting = $state(false);

  const at = $derived({ workspace: session.workspace.id, run: run.id });
  const act = (verb: "pause" | "resume" | "cancel") => api(`POST W/runs/:run/${verb}`, at).then(onchange);
  const retry = () => api("POST W/runs/:run/retry", { ...at, budget: run.budget }).then(onchange);

  const cancel = () =>
    confirm({
      title: "Cancel this run?",
      message: "It cannot be resumed. The rows that it has finished can still be downloaded.",
      action: "Cancel run",
      dismiss: "Keep it",
      danger: true,
      run: () => act("cancel"),
    });

  const remove = () =>
    confirm({
      title: "Delete this run?",
      message: "Its rows and reviews go with it. Datasets that were saved from it stay.",
      action: "Delete",
      danger: true,
      run: () => api("DELETE W/runs/:run", at).then(ondelete),
    });
</script>

{#if session.canEdit}
  {#if isGoing(run)}
    <Button {size} icon={Pause} onclick={() => act("pause")}>Pause</Button>
  {:else if run.status === "paused" && run.reason?.code === "budget"}
    <Button {size} variant="primary" onclick={() => (budgeting = true)}>Raise budget</Button>
  {:else if run.status === "paused"}
    <Button {size} variant="primary" icon={Play} onclick={() => act("resume")}>Resume</Button>
  {:else}
    <Button
      {size}
      icon={RotateCw}
      title="Runs the current version on the same rows, paying only for calls that failed or changed"
      onclick={retry}
    >
      {run.status === "partial" ? "Retry failed rows" : "Run again"}
    </Button>
  {/if}
  {#if ondelete || !hasEnded(run)}
    <Menu
      label="Actions for this run"
      items={[
        !hasEnded(run) && { label: "Change budget", onselect: () => (budgeting = true) },
        !hasEnded(run) && { label: "Cancel run", danger: true, onselect: cancel },
        Boolean(ondelete) && { label: "Delete run", danger: true, onselect: remove },
      ]}
    />
  {/if}
{/if}

{#if budgeting}<BudgetDialog {run} {onchange} onclose={() => (budgeting = false)} />{/if}
