<script lang="ts">
  import type { Snippet } from "svelte";
  import Prose from "./Prose.svelte";

  interface Props {
    title: string;
    description?: string;
    actions?: Snippet;
    children?: Snippet;
  }

  let { title, description, actions, children }: Props = $props();
</script>

<section class="stack" aria-label={title}>
  <div class="head row">
    <div class="grow">
      <h2>{title}</h2>
      {#if description}<p class="muted"><Prose text={description} /></p>{/if}
    </div>
    {@render actions?.()}
  </div>
  {@render children?.()}
</section>

<style>
  section {
    gap: 10px;
  }
  .head {
    gap: 8px;
  }
  p {
    max-width: 620px;
    padding-right: 12px;
  }
</style>
