<!-- @component Where a node's rows went in the run on show. -->
<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import { compact, count, money, plural } from "#lib/format.ts";
  import Spinner from "#lib/ui/Spinner.svelte";
  import { useEditor } from "../state/editor.svelte.ts";
  import type { Run } from "#lib/runs/run.ts";

  let { counts, source }: { counts: Run["nodes"][string]; source: boolean } = $props();

  const editor = useEditor();

  const running = $derived(counts.state === "running" && editor.runs.going);
  const current = $derived((editor.runs.shown?.version ?? 0) >= editor.changedAt);
  const short = (rows: number) => (rows < 100_000 ? count(rows) : compact(rows));
</script>

{#if counts.state !== "waiting"}
  <div class="counts row numeric muted" title={source ? undefined : `${count(counts.in)} in, ${count(counts.out)} out`}>
    {#if running}<Spinner />{:else if counts.state === "done" && current}<Check size={12} color="var(--success)" />{/if}
    <span class={{ current }}>{counts.out < 100_000 ? plural(counts.out, "row") : `${short(counts.out)} rows`}</span>
    {#if counts.dropped}<span>· {short(counts.dropped)} dropped</span>{/if}
    {#if counts.failed}<span class="failed">· {short(counts.failed)} failed</span>{/if}
    {#if counts.usage?.cost}<span>· {money(counts.usage.cost)}</span>{/if}
  </div>
  {#if running && counts.expected}
    <div class="bar" style:scale="{Math.min(1, (counts.finished ?? 0) / counts.expected)} 1"></div>
  {/if}
{/if}

<style>
  .counts {
    --gap: 4px;
    position: absolute;
    top: calc(100% + 5px);
    left: 6px;
    font-size: var(--text-xs);
    white-space: nowrap;
  }
  .current {
    color: var(--text);
    font-weight: 500;
  }
  .failed {
    color: var(--danger);
  }
  .bar {
    position: absolute;
    inset: auto 8px 0;
    height: 2px;
    background: var(--accent);
    transform-origin: left;
    transition: scale 0.3s;
  }
</style>
