<!-- @component Starts a run, having shown what its model calls should cost. -->
<script lang="ts">
  import { DEFAULT_BUDGET } from "#worker/models/contract.ts";
  import { api } from "../api/client.ts";
  import { Query } from "../api/query.svelte.ts";
  import { session } from "../session.ts";
  import { Button, Checkbox, ErrorNotice, Field, FormDialog, Input, MoneyInput, Notice, Spinner } from "../ui/index.ts";
  import Estimate from "./Estimate.svelte";
  import type { Run } from "./run.ts";

  let { pipeline, onstarted, onclose }: { pipeline: string; onstarted: (run: Run) => unknown; onclose: () => void } =
    $props();

  const at = $derived({ workspace: session.workspace.id, pipeline });
  let budget = $state(DEFAULT_BUDGET);
  let typedLimit = $state<number | null>(null);
  let bypassCache = $state(false);

  /** Opening the dialog spends nothing. */
  let models = $state<"cached" | "call">("cached");

  const limit = $derived(typedLimit && typedLimit >= 1 ? Math.floor(typedLimit) : undefined);
  const estimate = new Query((signal) => api("POST W/pipelines/:pipeline/estimate", { ...at, limit, models }, signal), {
    keep: true,
  });
  const free = $derived(estimate.data !== undefined && Object.keys(estimate.data.nodes).length === 0);

  const unsampled = $derived(
    Object.values(estimate.data?.nodes ?? {}).some(({ rows, calls }) => rows > 0 && calls === 0),
  );

  const start = () => api("POST W/pipelines/:pipeline/runs", { ...at, budget, limit, bypassCache }).then(onstarted);
</script>

<FormDialog title="Run the pipeline" action="Start run" size="md" onsubmit={start} {onclose}>
  {#if estimate.error}
    <ErrorNotice error={estimate.error} />
  {:else if unsampled && (models === "cached" || estimate.loading)}
    <Notice>
      The cost is not known until a sample has been tried: up to 20 calls a node, which the run then reuses.
      {#snippet actions()}<Button busy={models === "call"} onclick={() => (models = "call")}>Estimate</Button>{/snippet}
    </Notice>
  {:else if estimate.data}
    <Estimate estimate={estimate.data} {budget} />
  {:else}
    <p class="row muted" role="status"><Spinner /> Estimating the cost…</p>
  {/if}
  <div class="columns">
    <Field label="Rows" hint="The first of each source. Such a trial writes to no dataset.">
      <Input type="number" min={1} placeholder="All" bind:value={typedLimit} />
    </Field>
    {#if !free}<Field label="Budget" hint="The run pauses there.">
        <MoneyInput required bind:value={budget} />
      </Field>{/if}
  </div>
  {#if !free}<Checkbox label="Make every call afresh, without cached replies" bind:checked={bypassCache} />{/if}
</FormDialog>
