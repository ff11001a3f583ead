<script lang="ts">
  import Search from "@lucide/svelte/icons/search";
  import { page } from "$app/state";
  import { pathTo } from "../session.ts";
  import AccountMenu from "./AccountMenu.svelte";
  import { SECTIONS } from "./sections.ts";
  import WorkspaceMenu from "./WorkspaceMenu.svelte";

  let { slim }: { slim: boolean } = $props();
  const modifier = /Mac|iPad/.test(navigator.platform) ? "⌘" : "Ctrl";
  let jumping = $state(false);

  function onkeydown(event: KeyboardEvent) {
    if (event.key !== "k" || !(event.metaKey || event.ctrlKey) || event.defaultPrevented) return;
    event.preventDefault();
    jumping = !jumping;
  }
</script>

<svelte:window {onkeydown} />

<nav aria-label="Workspace" class={{ slim }}>
  <WorkspaceMenu />
  <button class="entry" title={slim ? "Go to" : undefined} onclick={() => (jumping = true)}>
    <Search size={16} />
    <span class="label row grow"><span class="grow">Go to</span><kbd>{modifier} K</kbd></span>
  </button>
  {#each SECTIONS as section (section.path)}
    {const href = $derived(pathTo(section.path))}
    <a
      class="entry"
      {href}
      title={slim ? section.label : undefined}
      aria-current={page.url.pathname.startsWith(href) ? "page" : undefined}
    >
      <section.icon size={16} />
      <span class="label">{section.label}</span>
    </a>
  {/each}
  <span class="grow"></span>
  <AccountMenu />
</nav>

{#if jumping}
  {#await import("./Jump.svelte") then { default: Jump }}<Jump onclose={() => (jumping = false)} />{/await}
{/if}

<style>
  nav {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: 2px;
    width: 216px;
    padding: 8px;
  }
  nav :global(.entry) {
    position: relative;
    display: flex;
    align-items: center;
    gap: 9px;
    height: 32px;
    padding: 0 8px;
    border-radius: var(--radius);
    color: var(--text-muted);
    font-weight: 500;
    text-align: left;
  }
  nav :global(.entry:is(:hover, [aria-expanded="true"])) {
    background: var(--hover);
  }
  nav .entry[aria-current] {
    background: var(--active);
    color: var(--text);
  }
  .slim {
    width: 48px;
  }
  .slim :global(.label) {
    position: absolute;
    width: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }
</style>
