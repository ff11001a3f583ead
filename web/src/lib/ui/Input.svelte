<script lang="ts">
  import type { HTMLInputAttributes } from "svelte/elements";
  import { useField } from "./field.ts";

  let { value = $bindable(), ...rest }: HTMLInputAttributes = $props();
  const field = useField();
</script>

<input autocomplete="off" {...field()} {...rest} class={["control", rest.class]} bind:value />
