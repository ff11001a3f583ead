<script lang="ts">
  import { SvelteMap } from "svelte/reactivity";
  import { isFile, type Row, type Value } from "#worker/fields/values.ts";
  import { readJson } from "../json.ts";
  import type { Entry } from "../rows/entries.svelte.ts";
  import { Button, Field, FormDialog, Textarea } from "../ui/index.ts";

  /** `onsave` gets no row to drop the correction. */
  let { entry, onsave, onclose }: { entry: Entry; onsave: (row?: Row) => Promise<void>; onclose: () => void } =
    $props();

  const edits = new SvelteMap<string, string>();
  const textOf = (value: Value) => (typeof value === "string" ? value : JSON.stringify(value, null, 2));

  function save() {
    const fields = Object.entries(entry.row).map(([name, value]) => {
      const text = edits.get(name);
      if (text === undefined) return [name, value];
      return [name, typeof value === "string" ? text : readJson(text, `\`${name}\``)];
    });
    return onsave(Object.fromEntries(fields));
  }
</script>

<FormDialog
  size="md"
  title="Correct the row"
  description="The run keeps the original. A dataset saved from it gets the correction."
  action="Save correction"
  disabled={edits.size === 0}
  onsubmit={save}
  {onclose}
>
  {#each Object.entries(entry.row).filter(([, value]) => !isFile(value)) as [name, value] (name)}
    <Field label={name} hint={value === null ? "As JSON: put text in quotes." : undefined}>
      <Textarea
        class={{ mono: typeof value !== "string" }}
        bind:value={() => edits.get(name) ?? textOf(value), (text) => edits.set(name, text)}
      />
    </Field>
  {/each}
  {#if entry.before}<div><Button onclick={() => onsave().then(onclose)}>Go back to the original</Button></div>{/if}
</FormDialog>
