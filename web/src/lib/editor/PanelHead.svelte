<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import type { Snippet } from "svelte";
  import Button from "#lib/ui/Button.svelte";

  let { title, onclose, children }: { title: string; onclose: () => void; children?: Snippet } = $props();
</script>

<header class="row">
  <h2 class="grow">{title}</h2>
  {@render children?.()}
  <Button variant="ghost" icon={X} label="Close {title.toLowerCase()}" onclick={onclose} />
</header>

<style>
  header {
    --gap: 4px;
    flex: none;
    height: 44px;
    padding: 0 8px 0 14px;
    border-bottom: 1px solid var(--border);
  }
</style>
