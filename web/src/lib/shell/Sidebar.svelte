<script lang="ts">
  import BookOpen from "@lucide/svelte/icons/book-open";
  import CirclePlay from "@lucide/svelte/icons/circle-play";
  import Cpu from "@lucide/svelte/icons/cpu";
  import Database from "@lucide/svelte/icons/database";
  import Plug from "@lucide/svelte/icons/plug";
  import Settings from "@lucide/svelte/icons/settings";
  import Workflow from "@lucide/svelte/icons/workflow";
  import { page } from "$app/state";
  import { pathTo } from "../session.ts";
  import AccountMenu from "./AccountMenu.svelte";
  import WorkspaceMenu from "./WorkspaceMenu.svelte";

  let { slim }: { slim: boolean } = $props();

  const SECTIONS = [
    { label: "Pipelines", icon: Workflow, path: ["pipelines"] },
    { label: "Runs", icon: CirclePlay, path: ["runs"] },
    { label: "Datasets", icon: Database, path: ["datasets"] },
    { label: "Recipes", icon: BookOpen, path: ["recipes"] },
    { label: "Model endpoints", icon: Cpu, path: ["models"] },
    { label: "Agents", icon: Plug, path: ["settings", "agents"] },
    { label: "Settings", icon: Settings, path: ["settings"] },
  ];

  const current = $derived(SECTIONS.find(({ path }) => page.url.pathname.startsWith(pathTo(...path))));
</script>

<nav aria-label="Workspace" class={{ slim }}>
  <WorkspaceMenu />
  {#each SECTIONS as section (section.label)}
    <a
      class="entry"
      href={pathTo(...section.path)}
      title={slim ? section.label : undefined}
      aria-current={section === current ? "page" : undefined}
    >
      <section.icon size={16} />
      <span class="label">{section.label}</span>
    </a>
  {/each}
  <span class="grow"></span>
  <AccountMenu />
</nav>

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
