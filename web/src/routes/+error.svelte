<script lang="ts">
  import { page } from "$app/state";
  import Door from "#lib/shell/Door.svelte";

  const missing = $derived(page.status === 404);
</script>

<Door
  title={missing ? "Not found" : "This could not be loaded"}
  message={page.error?.message === "Not Found" ? "There is no page at this address." : page.error?.message}
>
  {#snippet footer()}
    {#if !missing}<button class="link" onclick={() => location.reload()}>Try again</button> ·{/if}
    <a href="/">Go to your workspace</a>
  {/snippet}
</Door>
