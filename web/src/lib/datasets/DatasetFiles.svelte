<script lang="ts">
  import { api, type Item } from "../api/client.ts";
  import { Query } from "../api/query.svelte.ts";
  import { bytes, count } from "../format.ts";
  import { Button, confirm, EmptyState, Loaded, Prose, Table, Time } from "../ui/index.ts";
  import type { DatasetAt } from "./dataset.ts";

  let { at, editable, onchange }: { at: DatasetAt; editable: boolean; onchange: () => unknown } = $props();

  const files = new Query((signal) => api("GET W/datasets/:name/files", at, signal));
  let shown = $state(200);

  const remove = ({ id, name, rows }: Item<"GET W/datasets/:name/files">) =>
    confirm({
      title: `Remove “${name}”?`,
      message: `The dataset's next version is without its ${count(rows)} rows.`,
      action: "Remove",
      danger: true,
      run: () =>
        api("DELETE W/datasets/:name/files/:file", { workspace: at.workspace, name: at.name, file: id }).then(onchange),
    });
</script>

<Loaded query={files}>
  {#snippet children({ items })}
    {#if items.length === 0}
      <EmptyState title="This dataset has no files" />
    {:else}
      <Table
        label="Files"
        columns={["Name", "Format", ">Rows", ">Size", "Added", ""]}
        items={items.slice(0, shown)}
        key={({ id }) => id}
      >
        {#snippet row(file)}
          {const settings = $derived(
            Object.entries(file.settings).map(([name, value]) => `\`${name}\` was set to ${value}.`),
          )}
          <td class="main">
            <div class="truncate">{file.name} <span class="muted small">{file.url}</span></div>
            {#each [...settings, ...file.notes] as note, index (index)}<p class="small muted">
                <Prose text={note} />
              </p>{/each}
          </td>
          <td class="muted">{file.format?.toUpperCase() ?? "–"}</td>
          <td class="end">{count(file.rows)}</td>
          <td class="end muted">{bytes(file.size)}</td>
          <td class="muted"><Time at={file.addedAt} /></td>
          <td>
            {#if editable}<Button size="sm" aria-label="Remove {file.name}" onclick={() => void remove(file)}>
                Remove
              </Button>{/if}
          </td>
        {/snippet}
      </Table>
      {#if items.length > shown}<Button variant="ghost" onclick={() => (shown *= 5)}>Show more</Button>{/if}
    {/if}
  {/snippet}
</Loaded>

<style>
  p {
    white-space: normal;
  }
</style>
