<!-- @component A run in full: its figures, the funnel, and the rows of the chosen node. It fills a flex parent. -->
<script lang="ts">
  import { dateTime, plural } from "../format.ts";
  import { pathTo } from "../session.ts";
  import { Progress } from "../ui/index.ts";
  import Funnel from "./Funnel.svelte";
  import NodeRows from "./NodeRows.svelte";
  import { hasEnded, isGoing, type Run } from "./run.ts";
  import RunReason from "./RunReason.svelte";
  import RunStats from "./RunStats.svelte";

  let { run }: { run: Run } = $props();

  let chosen = $state<string>();
  const node = $derived(chosen ?? run.outputs[0] ?? Object.keys(run.nodes)[0]);
</script>

<div class="top stack">
  <p class="muted">
    Version {run.version}, started by {run.author.name} on {dateTime(run.createdAt)}{#if run.limit}, on the first {plural(
        run.limit,
        "row",
      )} of each source{/if}{#if run.retryOf}, after <a href={pathTo("runs", run.retryOf)}>an earlier run</a>{/if}.
  </p>
  <RunReason {run} onshow={(id) => (chosen = id)} />
  <RunStats {run} />
  {#if !hasEnded(run)}<Progress label="Progress" value={run.progress} tone={isGoing(run) ? "accent" : "warning"} />{/if}
</div>
<div class="split">
  <div class="funnel"><Funnel {run} selected={node} onselect={(id) => (chosen = id)} /></div>
  <div class="rows">
    {#if node}<NodeRows {run} {node} />{/if}
  </div>
</div>

<style>
  .top {
    gap: 10px;
    padding: 12px var(--gutter) 16px;
  }
  .split {
    --tabs-inset: 10px;
    display: grid;
    flex: 1 0 360px;
    grid-template: minmax(0, 1fr) / clamp(200px, 24%, 300px) minmax(0, 1fr);
    min-height: 0;
    border-top: 1px solid var(--border);
  }
  .funnel {
    overflow-y: auto;
    border-right: 1px solid var(--border);
  }
  .rows {
    display: flex;
    flex-direction: column;
  }
  @media (max-width: 640px) {
    .split {
      flex: none;
      grid-template: auto 80vh / minmax(0, 1fr);
    }
  }
</style>
