<script lang="ts">
  import type { HTMLTextareaAttributes } from "svelte/elements";
  import { useField } from "./field.ts";

  let { value = $bindable(), ...rest }: HTMLTextareaAttributes = $props();
  const field = useField();
</script>

<textarea {...field()} {...rest} class={["control", rest.class]} bind:value></textarea>

<style>
  textarea {
    max-height: 320px;
    field-sizing: content;
    resize: vertical;
  }
</style>
