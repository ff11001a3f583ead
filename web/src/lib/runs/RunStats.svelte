<script lang="ts">
  import { DEFAULT_BUDGET } from "#worker/models/contract.ts";
  import { bytes, compact, count, duration, money, percent, plural } from "../format.ts";
  import { Stat } from "../ui/index.ts";
  import { elapsed, hasEnded, isGoing, rowsRead, spent, type Run } from "./run.ts";

  let { run }: { run: Run } = $props();
  const { rows, usage } = $derived(run);
</script>

<div class="stats card">
  <Stat label="Rows out" value={count(rows.out)} note="from {rowsRead(run)} · {bytes(run.bytes)}" />
  <Stat label="Dropped" value={count(rows.dropped)} note="by a rule" />
  <Stat label="Failed" value={count(rows.failed)} note="with an error" />
  <Stat label="Spend" value={spent(usage)} note="of {money(run.budget ?? DEFAULT_BUDGET)}" />
  {#if usage.calls + usage.cachedCalls > 0}
    <Stat
      label="Model calls"
      value={count(usage.calls)}
      note="{count(usage.cachedCalls)} cached · {compact(usage.inputTokens + usage.outputTokens)} tokens"
    />
  {/if}
  {#if hasEnded(run)}
    <Stat label="Time" value={duration(elapsed(run) ?? 0)} note={plural(Object.keys(run.nodes).length, "node")} />
  {:else}
    <Stat
      label="Time left"
      value={isGoing(run) && run.secondsLeft ? duration(run.secondsLeft * 1000) : "–"}
      note="{percent(run.progress, 1)} done"
    />
  {/if}
</div>
