<!-- @component One month's model calls, by day and by endpoint. -->
<script lang="ts">
  import type { Reply } from "../api/client.ts";
  import BarChart from "../charts/BarChart.svelte";
  import { bytes, capitalise, compact, count, money } from "../format.ts";
  import { Progress, Stat, Table } from "../ui/index.ts";

  let { usage }: { usage: Reply<"GET W/usage"> } = $props();

  const { month, cap, total, cache, items } = $derived(usage);
  const sum = (some: typeof items, of: keyof typeof total) => some.reduce((all, item) => all + item[of], 0);
  const tokens = (some: typeof items) => sum(some, "inputTokens") + sum(some, "outputTokens");
  const priced = $derived(total.cost > 0);

  const bars = $derived(
    Array.from({ length: 31 }, (_, index) =>
      new Date(Date.parse(month) + index * 86_400_000).toISOString().slice(0, 10),
    )
      .filter((day) => day.startsWith(month))
      .map((day, index) => {
        const some = items.filter((item) => item.day === day);
        const detail = `${money(sum(some, "cost"))} · ${compact(tokens(some))} tokens`;
        return { tick: String(index + 1), label: day, value: priced ? sum(some, "cost") : tokens(some), detail };
      }),
  );
  const groups = $derived([...Map.groupBy(items, ({ endpoint, kind }) => `${endpoint} ${kind}`).values()]);
</script>

<div class="stats card">
  <Stat label="Spent" value={money(total.cost)} note="of a {money(cap)} cap">
    <Progress
      label="Share of the cap"
      value={cap ? total.cost / cap : 1}
      tone={total.cost >= cap * 0.9 ? "warning" : "accent"}
    />
  </Stat>
  <Stat label="Model calls" value={count(total.calls)} note="and {count(total.cachedCalls)} from the cache" />
  <Stat
    label="Tokens"
    value={compact(tokens(items))}
    note={total.unpricedTokens ? `${compact(total.unpricedTokens)} with no known price` : undefined}
  />
  <Stat label="Cached replies" value={count(cache.replies)} note={bytes(cache.bytes)} />
</div>
{#if items.length > 0}
  <div class="chart card">
    <p class="small muted">{priced ? "Spend" : "Tokens"} by day</p>
    <BarChart label="By day" {bars} format={priced ? money : compact} />
  </div>
{/if}
<Table
  label="Usage by endpoint"
  columns={["Endpoint", "For", ">Calls", ">Tokens", ">Spend"]}
  items={groups}
  empty="No model calls in this month"
>
  {#snippet row(some)}
    <td class="main truncate">{some[0]?.endpoint}</td>
    <td class="muted">{capitalise(some[0]?.kind ?? "")}s</td>
    <td class="end">{count(sum(some, "calls"))}</td>
    <td class="end">{compact(tokens(some))}</td>
    <td class="end">{money(sum(some, "cost"))}</td>
  {/snippet}
</Table>

<style>
  .chart {
    display: grid;
    gap: 8px;
    padding: 11px 14px;
  }
</style>
