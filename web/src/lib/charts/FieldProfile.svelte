<!-- @component One field: its few values by count, or a histogram of its numbers or lengths. -->
<script lang="ts">
  import { describeType } from "#worker/fields/types.ts";
  import type { Reply } from "../api/client.ts";
  import { count, percent } from "../format.ts";
  import { glimpse } from "../rows/cells.ts";
  import BarChart from "./BarChart.svelte";
  import { barsOf, figure } from "./histogram.ts";

  let { field, rows }: { field: Reply<"GET W/datasets/:name/profile">["fields"][number]; rows: number } = $props();

  const { path, type, nulls, distinct, common, numbers, lengths } = $derived(field);
  const spread = $derived(numbers ?? lengths);
  const unit = $derived(
    numbers ? "" : ({ list: " items", file: " bytes", image: " bytes" }[type.kind as string] ?? " characters"),
  );
  const few = $derived(!numbers && distinct !== undefined && distinct <= 12 && distinct < rows);

  const bars = $derived(spread ? barsOf(spread, unit) : []);
  const facts = $derived([
    spread &&
      (spread.min === spread.max
        ? `Always ${figure(spread.min)}${spread.min === 1 ? unit.slice(0, -1) : unit}`
        : `${figure(spread.min)} to ${figure(spread.max)}${unit}, mean ${figure(spread.mean)}`),
    distinct !== undefined && `${count(distinct)} distinct`,
    nulls > 0 && `${percent(nulls, rows)} null`,
  ]);
</script>

<section class="card" aria-label={path}>
  <div class="row">
    <h2 class="truncate">{path}</h2>
    <span class="grow small muted truncate">{type.kind === "object" ? "object" : describeType(type)}</span>
  </div>
  <p class="small muted">{facts.filter(Boolean).join(" · ")}</p>
  {#if bars.length > 1 && !(few && common.length > 0)}
    <BarChart label="Histogram of {path}" {bars} />
  {:else}
    <ul class="small">
      {#each common.slice(0, 6) as { value, count: times }, index (index)}
        <li class="row" style:--share="{(times / rows) * 100}%">
          <span class="grow truncate">{glimpse(value) || "(empty)"}</span><span class="muted numeric">
            {count(times)}
          </span>
        </li>
      {/each}
    </ul>
  {/if}
</section>

<style>
  section {
    min-width: 0;
    padding: 12px 14px;
  }
  p {
    margin-bottom: 8px;
  }
  ul {
    padding: 0;
  }
  li {
    margin-bottom: 2px;
    padding: 1px 6px;
    border-radius: var(--radius-sm);
    background: linear-gradient(to right, var(--accent-soft) var(--share), transparent 0);
  }
</style>
