<!-- @component A page's title bar over its scrolling content. -->
<script lang="ts">
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import type { Snippet } from "svelte";

  interface Props {
    title: string;
    parent?: { label: string; href: string };
    /** Follows the title. */
    status?: Snippet;
    actions?: Snippet;
    children: Snippet;
  }

  let { title, parent, status, actions, children }: Props = $props();
</script>

<svelte:head><title>{title} · Sluice</title></svelte:head>

<header class="row wrap">
  <div class="title row">
    {#if parent}<a class="muted" href={parent.href}>{parent.label}</a><ChevronRight size={13} class="muted" />{/if}
    <h1 class="truncate">{title}</h1>
    {@render status?.()}
  </div>
  {@render actions?.()}
</header>
<div class="content">{@render children()}</div>

<style>
  header {
    flex: none;
    min-height: var(--bar);
    padding: 8px var(--gutter);
    border-bottom: 1px solid var(--border);
  }
  .title {
    flex: 1 1 160px;
  }
  a {
    flex: none;
    font-weight: 500;
  }
  a:hover {
    color: var(--text);
  }
  .content {
    --tabs-inset: calc(var(--gutter) - 10px);
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    overflow-y: auto;
  }
</style>
