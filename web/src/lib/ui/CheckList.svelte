<script lang="ts" generics="T extends string">
  import { capitalise } from "../format.ts";

  let { value = $bindable(), options, label }: { value: T[]; options: readonly T[]; label: string } = $props();
</script>

<fieldset>
  <legend class="small">{label}</legend>
  <div class="row wrap">
    {#each options as option (option)}
      <label class="row"><input type="checkbox" value={option} bind:group={value} />{capitalise(option)}</label>
    {/each}
  </div>
</fieldset>

<style>
  fieldset,
  legend {
    padding: 0;
    border: 0;
  }
  legend {
    font-weight: 500;
  }
  div {
    gap: 0 16px;
  }
  label {
    gap: 6px;
    min-height: 28px;
  }
</style>
