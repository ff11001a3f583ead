<!-- @component A node's sample rows: what came out, what went in, what was dropped or failed, and the model's calls. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { count } from "#lib/format.ts";
  import type { Entry } from "#lib/rows/entries.svelte.ts";
  import ExchangeView from "#lib/rows/ExchangeView.svelte";
  import RowDetail from "#lib/rows/RowDetail.svelte";
  import RowTable from "#lib/rows/RowTable.svelte";
  import { EmptyState, Tabs } from "#lib/ui/index.ts";
  import type { Schema } from "#worker/fields/types.ts";
  import type { PreviewNode } from "./preview.svelte.ts";

  interface Props {
    node: PreviewNode;
    /** Rows here or above wait for a model call. */
    waiting: boolean;
    /** The fields at each input port. */
    inputs: Record<string, Schema | null>;
    aside: Snippet;
    /** Shown where no rows came out because they wait for a model. */
    pending: Snippet;
  }

  let { node, waiting, inputs, aside, pending }: Props = $props();

  let chosen = $state("");

  const parents = $derived(new Map(node.before.map(({ id, row }) => [id, row])));
  const calls = $derived(Map.groupBy(node.exchanges, ({ row }) => row));

  /** What the node adds is what one came to see, and would otherwise be off to the right. */
  const addedFirst = (fields: Schema): Schema => {
    const arrived = new Set(node.inputFields.map(({ name }) => name));
    return fields.toSorted((a, b) => Number(arrived.has(a.name)) - Number(arrived.has(b.name)));
  };

  type Linked = Entry & { parents?: string[] };

  const tables = $derived.by(() => {
    const name = (ports: object, port: string, usual: string) =>
      Object.keys(ports).length > 1 ? `${usual}: ${port}` : usual;
    const outputs = Object.keys(node.fields).length > 0 ? node.fields : { out: node.inputFields };
    const marked = (item: PreviewNode["after"][number]): Linked => ({
      ...item,
      before: parents.get(item.parents[0] ?? ""),
    });
    const left = (label: string, rows: Linked[], total: number) =>
      total > 0 ? [{ label, rows, total, fields: node.inputFields }] : [];
    return [
      ...Object.entries(outputs).map(([port, fields], _, all) => {
        const rows = node.after.filter((item) => all.length === 1 || item.port === port).map(marked);
        return {
          label: name(outputs, port, "Output"),
          rows,
          total: all.length === 1 ? node.out : rows.length,
          fields: addedFirst(fields),
        };
      }),
      ...Object.entries(inputs).map(([port, fields], _, all) => {
        const rows = node.before.filter((item) => item.port === port);
        return {
          label: name(inputs, port, "Input"),
          rows,
          total: all.length === 1 ? node.in : rows.length,
          fields: fields ?? [],
        };
      }),
      ...left("Dropped", node.droppedRows, node.dropped),
      ...left("Failed", node.failedRows, node.failed),
    ];
  });
  const tabs = $derived([
    ...tables.map(({ label, total }) => ({ value: label, label, hint: count(total) })),
    ...(node.exchanges.length > 0 ? [{ value: "Prompts", label: "Prompts", hint: count(node.exchanges.length) }] : []),
  ]);
  const tab = $derived((tabs.find(({ value }) => value === chosen) ?? tabs[0])?.value ?? "");
  const table = $derived(tables.find(({ label }) => label === tab));

  const callsOf = ({ parents: ids = [] }: Linked) => ids.flatMap((id) => calls.get(id) ?? []);
</script>

<Tabs label="Rows" {tabs} {aside} bind:value={() => tab, (value) => (chosen = value)}>
  {#if !table}
    <div class="calls">
      {#each node.exchanges as { exchange }, index (index)}<ExchangeView {exchange} />{/each}
    </div>
  {:else if table.rows.length === 0 && waiting}
    {@render pending()}
  {:else if node.in === 0 && Object.keys(inputs).length > 0}
    <EmptyState
      title="None of the sample's rows reached this node"
      message="A node before it kept none of them. A larger sample may get further."
    />
  {:else}
    <RowTable
      label="{table.label} rows"
      fields={table.fields}
      rows={table.rows}
      empty="None of the sample's rows came this way"
    >
      {#snippet detail(entry)}
        <RowDetail {entry} />
        {#each callsOf(entry) as { exchange }, index (index)}<ExchangeView {exchange} />{/each}
      {/snippet}
    </RowTable>
  {/if}
</Tabs>

<style>
  .calls {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(100%, 380px), 1fr));
    gap: 10px;
    padding: 10px;
  }
</style>
