<!-- @component One run in a narrow space: status, progress, controls and its outputs. -->
<script lang="ts">
  import { urlOf } from "../api/client.ts";
  import { count, duration, plural } from "../format.ts";
  import DownloadMenu from "../rows/DownloadMenu.svelte";
  import { pathTo, session } from "../session.ts";
  import { Progress } from "../ui/index.ts";
  import { elapsed, hasEnded, isGoing, rowsRead, spent, type Run } from "./run.ts";
  import RunControls from "./RunControls.svelte";
  import RunReason from "./RunReason.svelte";
  import RunStatus from "./RunStatus.svelte";

  let { run, onchange }: { run: Run; onchange: (run: Run) => unknown } = $props();

  const facts = $derived([
    rowsRead(run),
    `${count(run.rows.out)} out`,
    run.rows.dropped > 0 && `${count(run.rows.dropped)} dropped`,
    run.rows.failed > 0 && `${count(run.rows.failed)} failed`,
    run.usage.calls > 0 && spent(run.usage),
    hasEnded(run) && duration(elapsed(run) ?? 0),
    isGoing(run) && run.secondsLeft && `about ${duration(run.secondsLeft * 1000)} left`,
  ]);
</script>

<section class="stack" aria-label="Run">
  <div class="head row">
    <RunStatus status={run.status} />
    <a class="link small" href={pathTo("runs", run.id)}>Details</a>
    <span class="grow"></span>
    <RunControls {run} {onchange} size="sm" />
  </div>
  {#if !hasEnded(run)}<Progress label="Progress" value={run.progress} tone={isGoing(run) ? "accent" : "warning"} />{/if}
  <p class="small muted numeric">{facts.filter(Boolean).join(" · ")}</p>
  <RunReason {run} />
  {#each isGoing(run) ? [] : run.outputs as node (node)}
    <div class="row">
      <span class="grow truncate">{node} <span class="muted">· {plural(run.nodes[node]?.out ?? 0, "row")}</span></span>
      <DownloadMenu
        size="sm"
        name={node}
        url={(options) =>
          urlOf("GET W/runs/:run/nodes/:node/download", {
            workspace: session.workspace.id,
            run: run.id,
            node,
            ...options,
          })}
      />
    </div>
  {/each}
</section>

<style>
  section {
    gap: 8px;
  }
  .head {
    min-height: var(--control);
  }
</style>
