<!-- @component Shows what cannot be shown again, each value under its name. -->
<script lang="ts">
  import Button from "./Button.svelte";
  import CodeBlock from "./CodeBlock.svelte";
  import Dialog from "./Dialog.svelte";

  interface Props {
    title: string;
    description: string;
    values: Record<string, string>;
    onclose: () => void;
  }

  let { values, ...dialog }: Props = $props();
</script>

<Dialog firm size="md" {...dialog}>
  {#each Object.entries(values) as [label, text] (label)}
    <div>
      <p class="small">{label}</p>
      <CodeBlock {label} {text} />
    </div>
  {/each}
  {#snippet footer()}<Button variant="primary" onclick={() => dialog.onclose()}>Done</Button>{/snippet}
</Dialog>

<style>
  p {
    margin-bottom: 5px;
    font-weight: 500;
  }
</style>
