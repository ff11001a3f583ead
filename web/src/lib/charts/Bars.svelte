<!-- @component A bar chart. It is heavy: show it through `BarChart`, which loads it when needed. -->
<script lang="ts">
  import { BarChart, Tooltip } from "layerchart/svg";
  import type { Bar } from "./bar.ts";

  let { bars, format }: { bars: Bar[]; format: (value: number) => string } = $props();

  let width = $state(0);
  const data = $derived(bars.map((bar, index) => ({ ...bar, key: String(index) })));
  const room = $derived(Math.max(...bars.map(({ tick }) => tick.length)) * 6.5 + 14);
  const every = $derived(Math.ceil((bars.length * room) / Math.max(width - 40, 1)));
  const most = $derived(Math.max(...bars.map(({ value }) => value)) || 1);
</script>

<div bind:clientWidth={width}>
  <BarChart
    {data}
    x="key"
    y="value"
    yDomain={[0, most]}
    yNice={false}
    bandPadding={0.16}
    padding={{ top: 8, right: 8, bottom: 22, left: format(most).length * 6.5 + 12 }}
    props={{
      bars: { radius: 2, strokeWidth: 0 },
      grid: { yTicks: [most] },
      xAxis: {
        ticks: data.filter((_, index) => index % every === 0).map(({ key }) => key),
        format: (key: string) => data[Number(key)]?.tick ?? "",
        tickLength: 6,
        tickMarks: false,
      },
      yAxis: { ticks: [0, most], format, tickLength: 6, tickMarks: false },
    }}
  >
    {#snippet tooltip({ context })}
      <Tooltip.Root {context} variant="none">
        {#snippet children({ data: bar })}
          <div class="popover tip small">{bar.label} <strong>{bar.detail}</strong></div>
        {/snippet}
      </Tooltip.Root>
    {/snippet}
  </BarChart>
</div>

<style>
  div:not(.tip) {
    --color-primary: var(--accent);
    --color-surface-100: var(--surface);
    --color-surface-content: var(--text-muted);
    height: 100%;
  }
  div :global(text) {
    fill: var(--text-muted);
    font-size: var(--text-xs);
    font-weight: 400;
    stroke: none;
  }
  .tip {
    min-width: 0;
    padding: 4px 8px;
  }
</style>
