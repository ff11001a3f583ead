<script lang="ts">
  import { goto } from "$app/navigation";
  import { api, type Input as InputOf } from "../api/client.ts";
  import { Query } from "../api/query.svelte.ts";
  import ModeFields, { type Joining } from "../datasets/ModeFields.svelte";
  import { plural } from "../format.ts";
  import { pathTo } from "../session.ts";
  import { Field, FormDialog, Input, Notice, Select, toast } from "../ui/index.ts";
  import type { RowsAt } from "./run.ts";

  interface Props {
    of: RowsAt;
    complete: boolean;
    reviewed: boolean;
    onclose: () => void;
  }

  let { of, complete, reviewed, onclose }: Props = $props();

  const KEEPS = [
    { value: "unrejected", label: "All but the rejected, with corrections" },
    { value: "accepted", label: "Only the accepted and corrected" },
    { value: "original", label: "All, as the run made them" },
  ] as const;

  const datasets = new Query((signal) => api("GET W/datasets", { workspace: of.workspace }, signal));
  let name = $state("");
  let keep = $state<InputOf<"POST W/runs/:run/nodes/:node/dataset">["keep"]>("unrejected");
  let joining = $state<Joining>({ mode: "append" });

  const existing = $derived(datasets.data?.items.find((dataset) => dataset.name === name.trim()));

  async function save() {
    const saved = await api("POST W/runs/:run/nodes/:node/dataset", {
      ...of,
      name: name.trim(),
      keep,
      incomplete: !complete,
      ...(existing && joining),
    });
    const action = { label: "Open", onClick: () => goto(pathTo("datasets", saved.name)) };
    toast.success(`${saved.name} has ${plural(saved.rows, "row")}.`, { action });
  }
</script>

<FormDialog title="Save as a dataset" action="Save" onsubmit={save} {onclose}>
  <Field label="Dataset name" hint={existing && `It exists, with ${plural(existing.rows, "row")}.`}>
    <Input required bind:value={name} />
  </Field>
  {#if existing}<ModeFields fields={existing.fields} bind:value={joining} />{/if}
  {#if reviewed}<Field label="Rows"><Select options={KEEPS} bind:value={keep} /></Field>{/if}
  {#if !complete}<Notice tone="warning">
      The run has not made all of these rows. Only those that it has are saved.
    </Notice>{/if}
</FormDialog>
