<script lang="ts">
  import type { Snippet } from "svelte";
  import Prose from "./Prose.svelte";
  import type { Icon, Tone } from "./types.ts";

  interface Props {
    icon?: Icon;
    tone?: Tone;
    title: string;
    message?: string;
    /** What to do about it. */
    children?: Snippet;
  }

  let { icon: Glyph, tone = "neutral", title, message, children }: Props = $props();
</script>

<div class="empty" data-tone={tone} role={tone === "danger" ? "alert" : undefined}>
  {#if Glyph}<span class="glyph"><Glyph size={20} /></span>{/if}
  <strong>{title}</strong>
  {#if message}<p class="muted"><Prose text={message} /></p>{/if}
  {#if children}<div class="row wrap">{@render children()}</div>{/if}
</div>

<style>
  .empty {
    display: flex;
    flex: 1;
    flex-direction: column;
    align-items: center;
    justify-content: center;
    gap: 4px;
    padding: 32px 20px;
    text-align: center;
  }
  .glyph {
    display: grid;
    place-items: center;
    width: 42px;
    height: 42px;
    margin-bottom: 10px;
    border-radius: 12px;
    background: var(--tone-soft);
    color: var(--tone);
  }
  p {
    max-width: 400px;
    overflow-wrap: anywhere;
    text-wrap: balance;
  }
  .row:not(:empty) {
    justify-content: center;
    margin-top: 12px;
  }
</style>
