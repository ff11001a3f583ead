<!-- @component One value of any type. It is text unless it reads as JSON, so `"3"` is text and `3` is a number. -->
<script lang="ts">
  import { parseJson, type Value } from "#worker/fields/values.ts";
  import { same, textOf } from "./schema.ts";
  import type { ControlProps } from "./scope.ts";
  import TextControl from "./TextControl.svelte";

  let { value, onchange, ...rest }: ControlProps = $props();

  let typed = $state("");

  function read(text: string): Value {
    try {
      return parseJson(text);
    } catch {
      return text;
    }
  }

  const shown = $derived([typed, textOf(value)].find((text) => same(read(text), value)) ?? JSON.stringify(value));
</script>

<TextControl
  {...rest}
  value={shown}
  onchange={(text) => {
    typed = textOf(text);
    onchange(typed ? read(typed) : undefined);
  }}
/>
