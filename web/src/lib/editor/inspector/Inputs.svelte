<!-- @component What feeds each of a node's ports: the way to connect nodes without a pointer, and to order a union. -->
<script lang="ts">
  import ArrowUp from "@lucide/svelte/icons/arrow-up";
  import X from "@lucide/svelte/icons/x";
  import Button from "#lib/ui/Button.svelte";
  import Select from "#lib/ui/Select.svelte";
  import { fromEnd, nodeOf, sameEdge, toEnd, type Edge } from "#worker/pipeline/document.ts";
  import { connect, disconnect, downstreamOf, link } from "../canvas/edits.ts";
  import { titleOf } from "../form/schema.ts";
  import { useEditor } from "../state/editor.svelte.ts";

  let { id }: { id: string } = $props();

  const editor = useEditor();
  const { graph } = editor;

  const sources = $derived.by(() => {
    const below = downstreamOf(editor.shown, id);
    const others = [...graph.nodes.keys()].filter((each) => !below.has(each));
    return others.flatMap((each) => graph.portsOf(each).outputs.map((port) => fromEnd(each, port)));
  });

  const feed = (edge: Edge, old?: Edge) => editor.reshape(link(editor.shown, edge, graph.takesMany(edge.to), old));

  function raise(edge: Edge, above?: Edge) {
    const turn = editor.shown.edges.findIndex((each) => above && sameEdge(each, above));
    void editor.reshape([disconnect(edge), connect(edge, turn)]);
  }
</script>

{#each graph.portsOf(id).inputs as port (port)}
  {const to = $derived(toEnd(id, port))}
  {const edges = $derived(graph.into(id).filter((edge) => edge.to === to))}
  {const label = $derived(port === "in" ? "Rows from" : `${titleOf(port)} rows from`)}
  {const free = $derived(sources.filter((from) => !edges.some((edge) => edge.from === from)))}
  <div class="entries">
    <span class="small">{label}</span>
    {#each edges as edge, index (edge.from)}
      <div class="entry">
        <Select
          label={edges.length > 1 ? `${label} ${index + 1}` : label}
          options={[edge.from, ...free]}
          disabled={!editor.canEdit}
          bind:value={() => edge.from, (from) => void feed({ from, to }, edge)}
        />
        {#if editor.canEdit}
          {#if edges.length > 1}
            <Button
              size="sm"
              variant="ghost"
              icon={ArrowUp}
              label="Move {edge.from} up"
              disabled={index === 0}
              onclick={() => raise(edge, edges[index - 1])}
            />
          {/if}
          <Button
            size="sm"
            variant="ghost"
            icon={X}
            label="Disconnect {nodeOf(edge.from)}"
            onclick={() => void editor.reshape([disconnect(edge)])}
          />
        {/if}
      </div>
    {/each}
    {#if edges.length === 0 || (graph.takesMany(to) && editor.canEdit)}
      <Select
        label={edges.length > 0 ? "Another input" : label}
        placeholder={edges.length > 0 ? "Add another…" : "Not connected"}
        options={free}
        disabled={!editor.canEdit}
        bind:value={() => "", (from) => void feed({ from, to })}
      />
    {/if}
  </div>
{/each}

<style>
  span {
    font-weight: 500;
  }
</style>
