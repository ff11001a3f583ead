<!-- @component Ways to begin, for a workspace that has hardly any pipelines. -->
<script lang="ts">
  import BookOpen from "@lucide/svelte/icons/book-open";
  import Bot from "@lucide/svelte/icons/bot";
  import Database from "@lucide/svelte/icons/database";
  import { pathTo } from "../session.ts";

  const STEPS = [
    {
      icon: Database,
      path: ["datasets"],
      title: "Bring your data",
      text: "Drop in tables, JSON, documents or images.",
    },
    {
      icon: BookOpen,
      path: ["recipes"],
      title: "Start from a recipe",
      text: "Fit a ready pipeline to your own fields.",
    },
    {
      icon: Bot,
      path: ["settings", "agents"],
      title: "Connect an agent",
      text: "Let Claude or Cursor build on the live canvas.",
    },
  ];
</script>

<nav aria-label="First steps">
  {#each STEPS as step (step.title)}
    <a class="card" href={pathTo(...step.path)}>
      <strong class="row"><step.icon class="muted" />{step.title}</strong>
      <span class="muted">{step.text}</span>
    </a>
  {/each}
</nav>

<style>
  nav {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(200px, 1fr));
    gap: 12px;
    padding: var(--gutter);
  }
  a {
    display: grid;
    align-content: start;
    gap: 2px;
    padding: 12px 14px;
  }
  a:hover {
    background: var(--sunken);
  }
</style>
