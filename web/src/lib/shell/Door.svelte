<!-- @component The frame of the pages outside a workspace. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    title: string;
    message?: string;
    children?: Snippet;
    footer?: Snippet;
  }

  let { title, message, children, footer }: Props = $props();
</script>

<svelte:head><title>{title} · Sluice</title></svelte:head>

<main class="stack">
  <img src="/favicon.svg" alt="Sluice" width="40" height="40" />
  <header>
    <h1>{title}</h1>
    {#if message}<p class="muted">{message}</p>{/if}
  </header>
  {#if children}<div class="card stack">{@render children()}</div>{/if}
  {#if footer}<p class="foot muted">{@render footer()}</p>{/if}
</main>

<style>
  main {
    --control: 36px;
    gap: 18px;
    width: min(380px, 100vw - 32px);
    margin: 0 auto;
    padding: 14vh 0 32px;
  }
  img {
    align-self: center;
  }
  header,
  .foot {
    overflow-wrap: anywhere;
    text-align: center;
    text-wrap: balance;
  }
  h1 {
    margin-bottom: 4px;
    font-size: var(--text-xl);
    letter-spacing: -0.015em;
  }
  .card {
    padding: 24px;
    box-shadow: var(--shadow-sm);
  }
</style>
