<script lang="ts">
  import type { HTMLInputAttributes } from "svelte/elements";

  let { checked = $bindable(), label, ...rest }: HTMLInputAttributes & { label: string } = $props();
</script>

<label class="row"><input type="checkbox" {...rest} bind:checked />{label}</label>

<style>
  label {
    width: fit-content;
    min-height: 24px;
  }
</style>
