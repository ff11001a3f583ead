<!-- @component Narrows a list. `/` goes to it. -->
<script lang="ts" module>
  export const matches = (search: string, ...texts: string[]): boolean => {
    const text = texts.join(" ").toLowerCase();
    return search
      .toLowerCase()
      .split(/\s+/)
      .every((word) => text.includes(word));
  };
</script>

<script lang="ts">
  import Search from "@lucide/svelte/icons/search";
  import { isPlainKey } from "../keys.ts";

  let { value = $bindable(), label }: { value: string; label: string } = $props();
  let input: HTMLInputElement;

  function onkeydown(event: KeyboardEvent) {
    if (!isPlainKey(event, "/")) return;
    event.preventDefault();
    input.select();
  }
</script>

<svelte:window {onkeydown} />

<label class="control row">
  <Search size={14} class="muted" />
  <input class="grow" type="search" aria-label={label} placeholder="Search" bind:value bind:this={input} />
  {#if !value}<kbd aria-hidden="true">/</kbd>{/if}
</label>

<style>
  label {
    flex: 0 1 200px;
    padding-right: 6px;
  }
  input {
    padding: 0;
    border: 0;
    outline: none;
    background: none;
  }
</style>
