<script lang="ts">
  import { api } from "../api/client.ts";
  import { Query } from "../api/query.svelte.ts";
  import { bytes, count, plural } from "../format.ts";
  import { pathTo, session } from "../session.ts";
  import Author from "../shell/Author.svelte";
  import { Badge, Button, Loaded, Table, Time } from "../ui/index.ts";
  import type { DatasetAt } from "./dataset.ts";

  let { at, onchange }: { at: DatasetAt; onchange: () => unknown } = $props();

  const { workspace, name } = $derived(at);
  const versions = new Query((signal) => api("GET W/datasets/:name/versions", { workspace, name }, signal));

  const restore = (version: number) =>
    api("POST W/datasets/:name/restore", { workspace, name, version }).then(onchange);
</script>

<Loaded query={versions}>
  {#snippet children({ items })}
    <Table
      label="Versions"
      columns={["Version", "Change", ">Rows", ">Size", "By", "Made", ""]}
      {items}
      key={({ id }) => id}
    >
      {#snippet row(item)}
        {const current = $derived(item === items[0])}
        <td>
          <a class="cover" href={pathTo("datasets", name) + (current ? "" : `?version=${item.version}`)}>
            Version {item.version}
          </a>
        </td>
        <td class="main truncate">
          {item.change}
          {#if item.pins}<span class="muted">· kept by {plural(item.pins, "run")}</span>{/if}
        </td>
        <td class="end">{count(item.rows)}</td>
        <td class="end muted">{bytes(item.bytes)}</td>
        <td class="muted">
          {#if item.author}<Author author={item.author} />{/if}
        </td>
        <td class="muted"><Time at={item.updatedAt} /></td>
        <td class="end">
          {#if current}<Badge>Current</Badge>
          {:else if session.canEdit}<Button
              size="sm"
              aria-label="Restore version {item.version}"
              onclick={() => restore(item.version)}
            >
              Restore
            </Button>{/if}
        </td>
      {/snippet}
    </Table>
  {/snippet}
</Loaded>
