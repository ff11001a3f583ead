<!-- @component How rows join a dataset that exists. -->
<script lang="ts" module>
  export interface Joining {
    mode: "append" | "upsert" | "replace";
    key?: string;
  }
</script>

<script lang="ts">
  import type { Schema } from "#worker/fields/types.ts";
  import { Field, Select } from "../ui/index.ts";

  let { value = $bindable(), fields }: { value: Joining; fields: Schema } = $props();

  const MODES = [
    { value: "append", label: "Append to its rows" },
    { value: "upsert", label: "Update by key" },
    { value: "replace", label: "Replace all its rows" },
  ] as const;
</script>

<div class="columns">
  <Field label="In the dataset">
    <Select options={MODES} value={value.mode} onchange={(mode) => (value = { mode })} />
  </Field>
  {#if value.mode === "upsert"}<Field label="Key">
      <Select options={fields.map(({ name }) => name)} bind:value={value.key} />
    </Field>{/if}
</div>
