<!-- @component A value that takes one of several forms: first the form, then its control. -->
<script lang="ts">
  import Select from "#lib/ui/Select.svelte";
  import { isObject } from "#worker/fields/values.ts";
  import Control from "./Control.svelte";
  import { branchesOf, branchName, isOf, tagsOf, textOf, type Entry, type FormSchema } from "./schema.ts";
  import { useScope, type ControlProps } from "./scope.ts";

  let { schema, value, onchange, path, label }: ControlProps = $props();

  const scope = useScope();
  /** The form that was picked, while the value does not show it yet. */
  let picked = $state<number>();

  // Each constant is a form of its own, so that one menu holds them beside the others.
  const branches = $derived(
    branchesOf(schema).flatMap((branch) => branch.enum?.map((each) => ({ const: each })) ?? [branch]),
  );
  const present = $derived(value ?? schema.default);
  const held = $derived(present === undefined ? -1 : branches.findIndex((branch) => isOf(branch, present)));
  const index = $derived(picked ?? (held < 0 && branches[0]?.const === undefined ? 0 : held));
  const branch = $derived(branches[index]);
  const options = $derived(
    branches.map((each, i) => ({
      value: String(i),
      label: each.const === undefined ? branchName(each) : textOf(each.const === false ? "Off" : each.const),
    })),
  );

  /** Names go with the change between a list and a record of descriptions. */
  function carried({ type }: FormSchema): Entry {
    if (type === "array" && isObject(present)) return Object.keys(present);
    return type === "object" && Array.isArray(present)
      ? Object.fromEntries(present.map((name) => [name, ""]))
      : undefined;
  }

  function pick(chosen: string) {
    const next = branches[Number(chosen)] ?? {};
    const tags = tagsOf(next);
    const whole = next.const ?? (Object.keys(tags).length === next.required?.length ? tags : carried(next));
    picked = whole === undefined ? Number(chosen) : undefined;
    if (whole !== undefined) onchange(whole);
  }
</script>

<div class="entries">
  <Select
    label="{label} form"
    {options}
    disabled={scope.disabled}
    bind:value={() => (index < 0 ? "" : String(index)), pick}
  />
  {#if branch && branch.const === undefined}
    {#key index}
      <Control
        schema={branch}
        value={held === index ? present : undefined}
        {path}
        {label}
        onchange={(next) => {
          picked = next === undefined ? index : undefined;
          onchange(next);
        }}
      />
    {/key}
  {/if}
</div>
