<script lang="ts">
  import { page } from "$app/state";
  import { pathTo, session } from "#lib/session.ts";
  import Page from "#lib/shell/Page.svelte";
  import { settingsFor } from "#lib/shell/sections.ts";

  let { children } = $props();
</script>

<Page title="Settings">
  <nav class="row wrap" aria-label="Settings">
    {#each settingsFor(session.isOwner) as { label, path } (label)}
      {const href = $derived(pathTo("settings", ...path))}
      <a class="tab" {href} aria-current={page.url.pathname === href ? "page" : undefined}>{label}</a>
    {/each}
  </nav>
  <div class="sections narrow">{@render children()}</div>
</Page>

<style>
  nav {
    position: sticky;
    top: 0;
    z-index: 1;
    gap: 2px;
    padding: 8px var(--tabs-inset);
    border-bottom: 1px solid var(--border);
    background: var(--surface);
  }
</style>
