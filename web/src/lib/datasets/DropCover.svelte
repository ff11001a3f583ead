<!-- @component Covers the page while files are dragged over it. -->
<script lang="ts">
  import { takeDrops } from "./drop.ts";
  import type { Source } from "./upload.svelte.ts";

  let { text, ondrop }: { text: string; ondrop: (sources: Source[]) => void } = $props();
</script>

<div {@attach takeDrops(ondrop)}>{text}</div>

<style>
  div {
    position: absolute;
    inset: 8px;
    z-index: 10;
    display: none;
    place-items: center;
    border: 2px dashed var(--accent);
    border-radius: var(--radius-lg);
    background: color-mix(in srgb, var(--accent-soft) 92%, transparent);
    color: var(--accent);
    font-size: var(--text-lg);
    font-weight: 500;
    pointer-events: none;
  }
  div:global([data-over]) {
    display: grid;
  }
</style>
