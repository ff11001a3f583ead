<!-- @component A message from the service, with its `names` set as code. Nothing in it is read as markup. -->
<script lang="ts">
  let { text }: { text: string } = $props();
</script>

{#each text.split(/`([^`\n]+)`/) as part, index (index)}{#if index % 2}<code>{part}</code>{:else}{part}{/if}{/each}

<style>
  code {
    padding: 0 3px;
    border-radius: 3px;
    background: color-mix(in srgb, currentColor 7%, transparent);
  }
</style>
