<script lang="ts">
  import { MediaQuery } from "svelte/reactivity";
  import { page } from "$app/state";
  import Sidebar from "#lib/shell/Sidebar.svelte";

  let { data, children } = $props();

  const narrow = new MediaQuery("max-width: 900px");
</script>

<div class="frame">
  <a class="skip card" href="#main">Skip to content</a>
  <Sidebar slim={narrow.current || "pipeline" in page.params} />
  <main id="main" tabindex="-1">
    {#key data.workspace.id}{@render children()}{/key}
  </main>
</div>

<style>
  .frame {
    display: flex;
    height: 100dvh;
  }
  main {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    overflow: hidden;
    border-left: 1px solid var(--border);
    outline: none;
    background: var(--surface);
  }
  .skip {
    position: fixed;
    top: 8px;
    left: 8px;
    z-index: 70;
    padding: 6px 12px;
  }
  .skip:not(:focus) {
    translate: 0 -60px;
  }
</style>
