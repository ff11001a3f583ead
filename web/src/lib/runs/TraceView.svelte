<!-- @component How one row came to be: its source rows, then each node with its model calls. -->
<script lang="ts">
  import { api, type Input } from "../api/client.ts";
  import { Query } from "../api/query.svelte.ts";
  import ExchangeView from "../rows/ExchangeView.svelte";
  import RowDetail from "../rows/RowDetail.svelte";
  import { Loaded, Notice } from "../ui/index.ts";

  let { of }: { of: Input<"GET W/runs/:run/nodes/:node/trace"> } = $props();

  const trace = new Query((signal) => api("GET W/runs/:run/nodes/:node/trace", of, signal));
</script>

<Loaded query={trace}>
  {#snippet children({ sources, steps, truncated })}
    {#if truncated}<Notice>The row came from more rows than are shown.</Notice>{/if}
    <ol aria-label="Trace">
      {#each Map.groupBy(steps, ({ node }) => node) as [node, visits] (node)}
        <li class="stack">
          <div><strong>{node}</strong> <span class="muted small">{visits[0]?.op}</span></div>
          {#each sources.filter((source) => source.node === node) as source, index (index)}
            <div class="source card"><RowDetail entry={source} /></div>
          {/each}
          {#each visits.flatMap(({ exchanges }) => exchanges) as exchange, index (index)}<ExchangeView
              {exchange}
            />{/each}
        </li>
      {/each}
    </ol>
  {/snippet}
</Loaded>

<style>
  ol {
    padding: 0;
  }
  li {
    position: relative;
    gap: 8px;
    padding: 0 0 16px 20px;
  }
  li::before,
  li:not(:last-child)::after {
    position: absolute;
    content: "";
  }
  li::before {
    top: 6px;
    left: 0;
    width: 9px;
    height: 9px;
    border: 2px solid var(--accent);
    border-radius: 50%;
  }
  li::after {
    inset: 18px auto -3px 4px;
    border-left: 1px solid var(--border-strong);
  }
  .source {
    padding: 10px 12px;
  }
</style>
