<!-- @component Where a run's rows went: a bar for each node, to one scale. -->
<script lang="ts">
  import { count } from "../format.ts";
  import { Spinner } from "../ui/index.ts";
  import { isGoing, spent, type Run } from "./run.ts";

  let { run, selected, onselect }: { run: Run; selected?: string; onselect: (node: string) => void } = $props();

  const nodes = $derived(Object.entries(run.nodes));
  const most = $derived(
    Math.max(1, ...nodes.map(([, node]) => Math.max(node.out + node.dropped + node.failed, node.expected ?? 0))),
  );
</script>

<ol aria-label="Where the rows went">
  {#each nodes as [id, node] (id)}
    <li>
      <button aria-current={id === selected} onclick={() => onselect(id)}>
        <span class="row">
          <span class="grow truncate">
            <strong>{id}</strong>
            {#if node.op !== id}<span class="muted small">{node.op}</span>{/if}
          </span>
          {#if node.state === "running" && isGoing(run)}<Spinner />{/if}
          <span class="numeric">{node.state === "waiting" ? "–" : count(node.out)}</span>
        </span>
        <span class="bar">
          {#each ["out", "dropped", "failed"] as const as part (part)}
            {#if node[part] > 0}<span class={part} style:width="{(node[part] / most) * 100}%"></span>{/if}
          {/each}
        </span>
        {#if node.dropped || node.failed || node.usage?.calls}
          <span class="row small muted numeric">
            {#if node.dropped}<span>{count(node.dropped)} dropped</span>{/if}
            {#if node.failed}<span class="lost">{count(node.failed)} failed</span>{/if}
            <span class="grow"></span>
            {#if node.usage?.calls}{spent(node.usage)}{/if}
          </span>
        {/if}
      </button>
    </li>
  {/each}
</ol>

<style>
  ol {
    padding: 6px;
    list-style: none;
  }
  button {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 4px;
    width: 100%;
    padding: 8px 14px 10px;
    border-radius: var(--radius);
    outline-offset: -2px;
    text-align: left;
  }
  button:hover {
    background: var(--sunken);
  }
  button[aria-current="true"] {
    background: var(--hover);
  }
  strong {
    font-weight: 500;
  }
  .bar {
    display: flex;
    gap: 1px;
    height: 6px;
    overflow: hidden;
    border-radius: 3px;
    background: var(--active);
  }
  .bar span {
    min-width: 3px;
    transition: width 300ms ease-out;
  }
  .out {
    background: var(--accent);
  }
  .dropped {
    background: var(--text-faint);
  }
  .failed {
    background: var(--danger);
  }
  .lost {
    color: var(--danger);
  }
</style>
