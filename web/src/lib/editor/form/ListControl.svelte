<script lang="ts">
  import ArrowUp from "@lucide/svelte/icons/arrow-up";
  import X from "@lucide/svelte/icons/x";
  import Button from "#lib/ui/Button.svelte";
  import AddEntry from "./AddEntry.svelte";
  import Control from "./Control.svelte";
  import { Rows } from "./rows.svelte.ts";
  import { controlOf, isFilled, itemsOf, type Entry } from "./schema.ts";
  import { useScope, type ControlProps } from "./scope.ts";

  let { schema, value, onchange, path, label }: ControlProps = $props();

  const scope = useScope();
  const item = $derived(itemsOf(schema));

  const rows = new Rows<{ value: Entry }>({
    value: () => value,
    read(given = schema.default) {
      const values = Array.isArray(given) ? given : [];
      return Array.from({ length: Math.max(values.length, schema.optional ? 0 : (schema.minItems ?? 1)) }, (_, i) => ({
        value: values[i],
      }));
    },
    write(all) {
      const values = all.flatMap((row) => (isFilled(item, row.value) ? [row.value] : []));
      return values.length > 0 || schema.default !== undefined ? values : undefined;
    },
    emit: (next) => onchange(next),
  });

  /** Several lines pasted into an entry become an entry each. */
  function onpaste(event: ClipboardEvent, index: number) {
    const lines =
      event.clipboardData
        ?.getData("text")
        .split(/\r?\n/)
        .filter((line) => line.trim()) ?? [];
    if (lines.length < 2 || !["text", "value"].includes(controlOf(item))) return;
    event.preventDefault();
    rows.insert(
      index + 1,
      lines.map((line) => ({ value: line.trim() })),
    );
    if (rows.all[index]?.value === undefined) rows.remove(index);
  }
</script>

<div class="entries" role="group" aria-label={label}>
  {#each rows.all as row, index (row.key)}
    {const name = $derived(`${label} ${index + 1}`)}
    <div class={["entry", controlOf(item) === "object" && "boxed"]}>
      <div class="grow" onpaste={(event) => onpaste(event, index)}>
        <Control
          schema={item}
          value={row.value}
          path="{path}.{index}"
          label={name}
          onchange={(next) => rows.change(index, { value: next })}
        />
      </div>
      {#if !scope.disabled}
        {#if rows.all.length > 1}
          <Button
            size="sm"
            variant="ghost"
            icon={ArrowUp}
            label="Move {name} up"
            disabled={index === 0}
            onclick={() => rows.raise(index)}
          />
        {/if}
        <Button size="sm" variant="ghost" icon={X} label="Remove {name}" onclick={() => rows.remove(index)} />
      {/if}
    </div>
  {/each}
  {#if !scope.disabled && rows.all.length < (schema.maxItems ?? Infinity)}
    <AddEntry {label} onadd={() => rows.add({ value: undefined })} />
  {/if}
</div>
