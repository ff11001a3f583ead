<!-- @component Text to be copied. -->
<script lang="ts">
  import CopyButton from "./CopyButton.svelte";

  let { text, label }: { text: string; label: string } = $props();
</script>

<div class="row" role="group" aria-label={label}>
  <pre class="grow">{text}</pre>
  <CopyButton {text} variant="ghost" size="sm" label="Copy {label}" />
</div>

<style>
  div {
    position: relative;
    align-items: flex-start;
    padding: 5px 5px 5px 11px;
    border: 1px solid var(--border);
    border-radius: 8px;
    background: var(--sunken);
  }
  pre {
    padding: 3px 0;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
