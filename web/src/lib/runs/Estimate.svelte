<script lang="ts">
  import type { Reply } from "../api/client.ts";
  import { compact, count, duration, money } from "../format.ts";
  import { Notice, Prose, Stat, Table } from "../ui/index.ts";

  let { estimate, budget }: { estimate: Reply<"POST W/pipelines/:pipeline/estimate">; budget: number } = $props();

  const nodes = $derived(Object.entries(estimate.nodes));
  const { calls, cost, seconds, inputTokens, outputTokens, againstBudget, monthlyRemaining } = $derived(estimate);
  const price = (dollars: number | null) => (dollars === null ? "Unknown" : money(dollars));
</script>

{#if nodes.length === 0}
  <Notice>This pipeline calls no model, so the run costs nothing.</Notice>
{:else}
  <div class="stats card">
    <Stat label="Estimated cost" value={price(cost)} />
    <Stat label="Calls" value={count(Math.round(calls))} />
    <Stat label="Tokens" value={compact(inputTokens + outputTokens)} />
    <Stat label="Time" value={duration(seconds * 1000)} />
  </div>
  {#if nodes.length > 1}
    <Table label="Estimate by node" columns={["Node", ">Rows", ">Calls", ">Cost"]} items={nodes} empty="No nodes">
      {#snippet row([id, node])}
        <td class="main truncate">{id}</td>
        <td class="end">{count(Math.round(node.rows))}</td>
        <td class="end">{count(Math.round(node.calls))}</td>
        <td class="end">{price(node.cost)}</td>
      {/snippet}
    </Table>
  {/if}
  {#if againstBudget > Math.min(budget, monthlyRemaining)}
    <Notice tone="warning">
      The run is likely to pause: {budget < monthlyRemaining
        ? "the estimate is above its budget"
        : `${money(monthlyRemaining)} is left of this month's cap`}.
    </Notice>
  {/if}
  {#each estimate.notes as note, index (index)}<p class="small muted"><Prose text={note} /></p>{/each}
{/if}
