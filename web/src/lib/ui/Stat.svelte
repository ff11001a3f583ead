<!-- @component One figure, for a `.stats` strip. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  let { label, value, note, children }: { label: string; value: string; note?: string; children?: Snippet } = $props();
</script>

<div class="stat" role="group" aria-label={label}>
  <span class="small muted">{label}</span>
  <strong class="numeric">{value}</strong>
  {#if note}<span class="small muted numeric">{note}</span>{/if}
  {#if children}<div>{@render children()}</div>{/if}
</div>

<style>
  .stat {
    display: flex;
    flex: 1 1 120px;
    flex-direction: column;
    padding: 11px 14px;
    outline: 1px solid var(--border);
    background: var(--surface);
  }
  strong {
    font-size: 18px;
    letter-spacing: -0.01em;
    white-space: nowrap;
  }
  .stat > div {
    margin-top: 8px;
  }
</style>
