<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Tone } from "./types.ts";

  let { tone = "neutral", children }: { tone?: Tone; children: Snippet } = $props();
</script>

<span data-tone={tone}>{@render children()}</span>

<style>
  span {
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: 5px;
    height: 20px;
    padding: 0 7px;
    border-radius: 10px;
    background: var(--tone-soft);
    color: var(--tone);
    font-size: var(--text-xs);
    font-weight: 550;
    white-space: nowrap;
  }
</style>
