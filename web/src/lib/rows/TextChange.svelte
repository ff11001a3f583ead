<!-- @component Text with the words that were taken out and put in. -->
<script lang="ts">
  import { diffWordsWithSpace } from "diff";

  let { before, after }: { before: string; after: string } = $props();

  const parts = $derived(
    diffWordsWithSpace(before, after, { maxEditLength: 400 }) ?? [
      { value: before, removed: true, added: false },
      { value: after, removed: false, added: true },
    ],
  );
</script>

<div dir="auto">
  {#each parts as { value, added, removed }, index (index)}
    {#if added}<ins>{value}</ins>{:else if removed}<del>{value}</del>{:else}{value}{/if}
  {/each}
</div>

<style>
  div {
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
  ins {
    background: var(--success-soft);
    color: var(--success);
  }
  del {
    background: var(--danger-soft);
    color: var(--danger);
  }
</style>
