<!-- @component Named entries, such as the fields that a node adds. -->
<script lang="ts">
  import ArrowUp from "@lucide/svelte/icons/arrow-up";
  import X from "@lucide/svelte/icons/x";
  import Button from "#lib/ui/Button.svelte";
  import { isObject } from "#worker/fields/values.ts";
  import AddEntry from "./AddEntry.svelte";
  import Control from "./Control.svelte";
  import { Rows } from "./rows.svelte.ts";
  import { controlOf, isFilled, textOf, valuesOf, type Entry } from "./schema.ts";
  import { useScope, type ControlProps } from "./scope.ts";

  let { schema, value, onchange, path, label }: ControlProps = $props();

  const scope = useScope();
  const names = $derived({
    type: "string",
    ...schema.propertyNames,
    default: schema.propertyNames?.role === "field" ? undefined : "Name",
  });
  const values = $derived(valuesOf(schema));
  const wide = $derived(!["field", "new_field", "choice", "number", "switch"].includes(controlOf(values)));
  /** A value that may be empty need not be filled in. */
  const blank = $derived(
    values.role === "field_schema" ? "text" : values.type === "string" && !values.minLength ? "" : undefined,
  );

  const rows = new Rows<{ name: string; value: Entry }>({
    value: () => value,
    read(given = schema.default) {
      const entries = Object.entries(isObject(given) ? given : {}).map(([name, each]) => ({ name, value: each }));
      return entries.length > 0 || schema.optional ? entries : [{ name: "", value: blank }];
    },
    write(all) {
      const filled = all.filter((row, index) => row.name && !repeats(index) && isFilled(values, row.value));
      return filled.length > 0 ? Object.fromEntries(filled.map((row) => [row.name, row.value ?? null])) : undefined;
    },
    emit: (next) => onchange(next),
  });

  const repeats = (index: number): boolean =>
    rows.all.slice(0, index).some(({ name }) => name && name === rows.all[index]?.name);
</script>

<div class="entries" role="group" aria-label={label}>
  {#each rows.all as row, index (row.key)}
    {const name = $derived(`${label} ${index + 1}`)}
    <div class={["entry", wide && "boxed"]}>
      <div class={["grow pair", { wide }]}>
        <Control
          schema={names}
          value={row.name}
          path={wide ? "" : `${path}.${row.name}`}
          label="{name} name"
          onchange={(next) => rows.change(index, { name: textOf(next) })}
        />
        <Control
          schema={values}
          value={row.value}
          path="{path}.{row.name}"
          label="{name} value"
          onchange={(next) => rows.change(index, { value: next ?? blank })}
        />
        {#if repeats(index)}<p class="fault small" role="alert">This name is taken, so the entry is not saved.</p>{/if}
      </div>
      {#if !scope.disabled}
        <div class="tools">
          <Button size="sm" variant="ghost" icon={X} label="Remove {name}" onclick={() => rows.remove(index)} />
          {#if wide && index > 0}<Button
              size="sm"
              variant="ghost"
              icon={ArrowUp}
              label="Move {name} up"
              onclick={() => rows.raise(index)}
            />{/if}
        </div>
      {/if}
    </div>
  {/each}
  {#if !scope.disabled}<AddEntry {label} onadd={() => rows.add({ name: "", value: blank })} />{/if}
</div>

<style>
  .pair {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 6px;
  }
  .tools {
    display: grid;
    gap: 12px;
    margin-top: 3px;
  }
  .wide {
    grid-template-columns: minmax(0, 1fr);
  }
  p {
    grid-column: 1 / -1;
  }
</style>
