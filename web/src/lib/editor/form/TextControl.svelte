<script lang="ts">
  import { textOf } from "./schema.ts";
  import { useScope, type ControlProps } from "./scope.ts";

  let { schema, value, onchange, path, label }: ControlProps = $props();

  const scope = useScope();
  const shared = $derived({
    value: textOf(value),
    placeholder: textOf(schema.default),
    disabled: scope.disabled,
    "aria-label": label,
    "aria-invalid": scope.faultsAt(path).length > 0,
    oninput: ({ currentTarget }: { currentTarget: { value: string } }) => onchange(currentTarget.value || undefined),
  });
</script>

{#if schema.role === "long_text"}
  <textarea class="control" {...shared}></textarea>
{:else}
  <input class={["control", schema.role === "regex" && "mono"]} autocomplete="off" spellcheck="false" {...shared} />
{/if}

<style>
  textarea {
    min-height: 56px;
    max-height: 300px;
    field-sizing: content;
    resize: vertical;
  }
</style>
