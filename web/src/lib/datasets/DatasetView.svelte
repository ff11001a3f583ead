<script lang="ts">
  import { api } from "../api/client.ts";
  import ProfileView from "../charts/ProfileView.svelte";
  import { bytes, count, plural } from "../format.ts";
  import type { LoadRows } from "../rows/entries.svelte.ts";
  import RowTable from "../rows/RowTable.svelte";
  import { session } from "../session.ts";
  import { Tabs, Time } from "../ui/index.ts";
  import type { Dataset } from "./dataset.ts";
  import DatasetFiles from "./DatasetFiles.svelte";
  import Versions from "./Versions.svelte";

  let { dataset, editable, onchange }: { dataset: Dataset; editable: boolean; onchange: () => unknown } = $props();

  const { name, version } = $derived(dataset);
  const at = $derived({ workspace: session.workspace.id, name, version });
  const rows: LoadRows = async (offset, limit, signal) =>
    (await api("GET W/datasets/:name/rows", { ...at, offset, limit }, signal)).items;
  let tab = $state<"rows" | "profile" | "files" | "versions">("rows");
</script>

<Tabs
  label="Views of the dataset"
  tabs={[
    { value: "rows", label: "Rows", hint: count(dataset.rows) },
    { value: "profile", label: "Profile" },
    { value: "files", label: "Files", hint: count(dataset.files) },
    { value: "versions", label: "Versions" },
  ]}
  bind:value={tab}
>
  {#snippet aside()}
    <span class="facts small muted">
      {plural(dataset.fields.length, "field")} · {bytes(dataset.bytes)} · version {dataset.version}, <Time
        at={dataset.updatedAt}
      />
    </span>
  {/snippet}
  {#snippet children(shown)}
    {#key dataset.id}
      {#if shown === "rows"}
        <RowTable
          label="Rows of {dataset.name}"
          fields={dataset.fields}
          total={dataset.rows}
          {rows}
          empty="This dataset has no rows"
        />
      {:else if shown === "profile"}
        <ProfileView load={(signal) => api("GET W/datasets/:name/profile", at, signal)} />
      {:else if shown === "files"}
        <DatasetFiles {at} {editable} {onchange} />
      {:else}
        <Versions {at} {onchange} />
      {/if}
    {/key}
  {/snippet}
</Tabs>

<style>
  .facts {
    padding: 0 10px;
  }
</style>
