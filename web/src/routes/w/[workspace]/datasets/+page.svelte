<script lang="ts">
  import Database from "@lucide/svelte/icons/database";
  import Plus from "@lucide/svelte/icons/plus";
  import { api, urlOf } from "#lib/api/client.ts";
  import { Query } from "#lib/api/query.svelte.ts";
  import { deleteDataset } from "#lib/datasets/dataset.ts";
  import DropCover from "#lib/datasets/DropCover.svelte";
  import Imports from "#lib/datasets/Imports.svelte";
  import type { Source } from "#lib/datasets/upload.svelte.ts";
  import UploadDialog from "#lib/datasets/UploadDialog.svelte";
  import { bytes, count } from "#lib/format.ts";
  import { pathTo, session } from "#lib/session.ts";
  import Page from "#lib/shell/Page.svelte";
  import { Button, EmptyState, Loaded, matches, Menu, SearchBox, Table, Time } from "#lib/ui/index.ts";

  const workspace = session.workspace.id;
  const datasets = new Query((signal) => api("GET W/datasets", { workspace }, signal), { poll: () => 5000 });
  let search = $state("");
  let adding = $state.raw<Source[]>();
</script>

<Page title="Datasets">
  {#snippet actions()}
    <SearchBox label="Search datasets" bind:value={search} />
    {#if session.canEdit}<Button icon={Plus} variant="primary" onclick={() => (adding = [])}>Add dataset</Button>{/if}
  {/snippet}
  {#if !adding}<Imports />{/if}
  <Loaded query={datasets}>
    {#snippet children({ items })}
      {const found = $derived(items.filter(({ name }) => matches(search, name)))}
      {#if items.length === 0}
        <EmptyState
          icon={Database}
          title="No datasets yet"
          message={session.canEdit ? "Drop files anywhere on this page: tables, JSON, documents or images." : undefined}
        />
      {:else if found.length === 0}
        <EmptyState title="No dataset matches “{search}”" />
      {:else}
        <Table
          label="Datasets"
          columns={["Name", ">Rows", ">Size of rows", "Changed", ""]}
          items={found}
          key={({ name }) => name}
        >
          {#snippet row({ name, fields, rows, bytes: size, updatedAt })}
            <td class="main">
              <a class="cover row" href={pathTo("datasets", name)}>
                <Database class="muted" /><span class="truncate">{name}</span>
                <span class="fields grow truncate muted" aria-hidden="true">
                  {fields
                    .slice(0, 12)
                    .map((field) => field.name)
                    .join(", ")}
                </span>
              </a>
            </td>
            <td class="end">{count(rows)}</td>
            <td class="end muted">{bytes(size)}</td>
            <td class="muted"><Time at={updatedAt} /></td>
            <td>
              <Menu
                label="Actions for {name}"
                items={[
                  {
                    label: "Download as JSONL",
                    download: true,
                    href: urlOf("GET W/datasets/:name/download", { workspace, name }),
                  },
                  "separator",
                  session.canEdit && {
                    label: "Delete",
                    danger: true,
                    onselect: () => deleteDataset(name, datasets.reload),
                  },
                ]}
              />
            </td>
          {/snippet}
        </Table>
      {/if}
    {/snippet}
  </Loaded>
</Page>

{#if adding}
  <UploadDialog sources={adding} ondone={datasets.reload} onclose={() => (adding = undefined)} />
{:else if session.canEdit}
  <DropCover text="Drop to add a dataset" ondrop={(sources) => (adding = sources)} />
{/if}

<style>
  .fields {
    font-size: var(--text-sm);
    font-weight: 400;
  }
</style>
