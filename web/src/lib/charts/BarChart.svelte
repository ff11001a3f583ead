<script lang="ts">
  import { compact } from "../format.ts";
  import type { Bar } from "./bar.ts";

  let { label, bars, format = compact }: { label: string; bars: Bar[]; format?: (value: number) => string } = $props();

  const words = $derived(bars.flatMap((bar) => (bar.value > 0 ? `${bar.label}: ${bar.detail}` : [])).join("; "));
</script>

<div role="img" aria-label="{label}. {words}">
  {#await import("./Bars.svelte") then { default: Bars }}<Bars {bars} {format} />{/await}
</div>

<style>
  div {
    height: var(--chart, 130px);
  }
</style>
