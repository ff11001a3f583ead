<!-- @component One of a recipe's datasets, and which of its fields stands for each of the recipe's. -->
<script lang="ts">
  import type { Item } from "../api/client.ts";
  import UploadDialog from "../datasets/UploadDialog.svelte";
  import { plural } from "../format.ts";
  import { session } from "../session.ts";
  import { Button, Field, Select } from "../ui/index.ts";
  import { fieldsFor, guessFields, type DatasetSlot } from "./mapping.ts";

  interface Props {
    slot: DatasetSlot;
    datasets: Item<"GET W/datasets">[];
    reload: () => Promise<void>;
    value?: { dataset: string; fields: Record<string, string | undefined> };
  }

  let { slot, datasets, reload, value = $bindable() }: Props = $props();
  let uploading = $state(false);

  const schemaOf = (dataset: string) => datasets.find(({ name }) => name === dataset)?.fields ?? [];
  const choose = (dataset: string) => (value = { dataset, fields: guessFields(slot, schemaOf(dataset)) });
</script>

<Field label="Dataset: {slot.name}" hint={slot.description}>
  <div class="row">
    <Select
      options={datasets.map(({ name, rows }) => ({ value: name, label: name, hint: plural(rows, "row") }))}
      value={value?.dataset}
      onchange={choose}
    />
    {#if session.canEdit}<Button onclick={() => (uploading = true)}>Upload</Button>{/if}
  </div>
</Field>
{#if value && slot.fields.length > 0}
  <div class="fields columns">
    {#each slot.fields as field (field.name)}
      {const options = $derived(fieldsFor(field, schemaOf(value.dataset)))}
      <Field
        label="Field for {field.name}"
        hint={field.description}
        error={options.length > 0 ? undefined : `${value.dataset} has no ${field.kind} field.`}
      >
        <Select {options} bind:value={value.fields[field.name]} />
      </Field>
    {/each}
  </div>
{/if}

{#if uploading}<UploadDialog
    ondone={(name) => reload().then(() => choose(name))}
    onclose={() => (uploading = false)}
  />{/if}

<style>
  .fields {
    grid-template-columns: repeat(auto-fit, minmax(200px, 1fr));
    padding-left: 12px;
    border-left: 2px solid var(--border);
  }
</style>
