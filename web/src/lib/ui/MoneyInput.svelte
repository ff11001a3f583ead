<script lang="ts">
  import type { HTMLInputAttributes } from "svelte/elements";
  import Input from "./Input.svelte";

  let { value = $bindable(), ...rest }: HTMLInputAttributes = $props();
</script>

<div>
  <span class="muted" aria-hidden="true">$</span>
  <Input type="number" min={0} step="any" style="padding-left: 21px" {...rest} bind:value />
</div>

<style>
  div {
    position: relative;
  }
  span {
    position: absolute;
    top: 50%;
    left: 10px;
    translate: 0 -50%;
  }
</style>
