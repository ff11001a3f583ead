<script lang="ts">
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import CircleCheck from "@lucide/svelte/icons/circle-check";
  import Info from "@lucide/svelte/icons/info";
  import type { Snippet } from "svelte";
  import type { Tone } from "./types.ts";

  let { tone = "neutral", children, actions }: { tone?: Tone; children: Snippet; actions?: Snippet } = $props();

  const Glyph = $derived(
    { neutral: Info, accent: Info, success: CircleCheck, warning: CircleAlert, danger: CircleAlert }[tone],
  );
</script>

<div class="notice" data-tone={tone} role={tone === "danger" ? "alert" : "status"}>
  <span class="glyph"><Glyph /></span>
  <div class="grow">{@render children()}</div>
  {#if actions}<div class="actions row">{@render actions()}</div>{/if}
</div>

<style>
  .notice {
    display: flex;
    gap: 9px;
    padding: 9px 12px;
    border: 1px solid color-mix(in srgb, var(--tone) 16%, transparent);
    border-radius: 8px;
    background: var(--tone-soft);
    overflow-wrap: anywhere;
  }
  .glyph {
    display: flex;
    padding-top: 2px;
    color: var(--tone);
  }
  .actions {
    flex: none;
    align-self: center;
    margin: -2px -4px -2px 0;
  }
</style>
