<script lang="ts">
  import Select from "#lib/ui/Select.svelte";
  import { textOf } from "./schema.ts";
  import { useScope, type ControlProps } from "./scope.ts";

  let { schema, value, onchange, label }: ControlProps = $props();

  const scope = useScope();
  const choices = $derived(schema.enum ?? [schema.const ?? null]);
</script>

<Select
  {label}
  options={choices.map(textOf)}
  disabled={scope.disabled}
  bind:value={() => textOf(value ?? schema.default), (text) => onchange(choices.find((each) => textOf(each) === text))}
/>
