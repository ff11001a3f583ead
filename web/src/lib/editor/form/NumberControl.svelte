<script lang="ts">
  import { textOf } from "./schema.ts";
  import { useScope, type ControlProps } from "./scope.ts";

  let { schema, value, onchange, path, label }: ControlProps = $props();

  const scope = useScope();
</script>

<input
  class="control numeric"
  type="number"
  step={schema.type === "integer" ? 1 : "any"}
  min={schema.minimum}
  max={schema.maximum}
  placeholder={textOf(schema.default)}
  disabled={scope.disabled}
  aria-label={label}
  aria-invalid={scope.faultsAt(path).length > 0}
  bind:value={() => (typeof value === "number" ? value : null), (typed) => onchange(typed ?? undefined)}
/>
