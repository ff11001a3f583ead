<script lang="ts">
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import type { NodeProps } from "@xyflow/svelte";
  import { plural } from "#lib/format.ts";
  import { describeType } from "#worker/fields/types.ts";
  import { colourOf } from "../Avatar.svelte";
  import OperatorIcon from "../OperatorIcon.svelte";
  import { useEditor } from "../state/editor.svelte.ts";
  import { addedFields, inShort, purposeOf } from "./describe.ts";
  import type { CardNode } from "./flow.ts";
  import { useGestures } from "./gestures.svelte.ts";
  import NodeCounts from "./NodeCounts.svelte";
  import NodePorts from "./NodePorts.svelte";

  let { id, selected }: NodeProps<CardNode> = $props();

  const editor = useEditor();
  const gestures = useGestures();
  const { graph } = editor;

  const MARK_TONES = { added: "success", removed: "danger", changed: "warning" };

  const node = $derived(graph.nodes.get(id));
  const op = $derived(graph.operatorOf(id));
  const dataset = $derived(
    node?.op === "dataset" && editor.catalog.datasets.find(({ name }) => name === node.params.dataset),
  );
  const purpose = $derived(node && purposeOf(node, op) + (dataset ? ` · ${plural(dataset.rows, "row")}` : ""));
  const schemas = $derived(graph.schemas.get(id));
  const added = $derived(schemas ? addedFields(schemas) : []);
  // The button on a free port already says that rows go nowhere.
  const problems = $derived(graph.problems.get(id)?.filter(({ code }) => code !== "dead_end") ?? []);
  const worst = $derived(problems.find(({ severity }) => severity === "wrong") ?? problems[0]);
  const unsaved = $derived(editor.drafts.refused.find((draft) => draft.node === id));
  const trouble = $derived(unsaved ? `${unsaved.param} is not saved` : worst && inShort(worst));
  const wrong = $derived(unsaved !== undefined || worst?.severity === "wrong");
  const highlight = $derived(editor.highlights.get(id));
  // An agent's selection is all that its last batch touched, and it is shown where it stopped.
  const peer = $derived(
    editor.session.peers.find((each) => each.selected.slice(each.author.kind === "person" ? 0 : -1).includes(id)),
  );
  const visitor = $derived(editor.comparison ? undefined : (highlight ?? peer)?.author);
  const mark = $derived(editor.comparison?.nodes.get(id));
  const counts = $derived(editor.comparison ? undefined : editor.runs.shown?.nodes[id]);
  const aimedAt = $derived(gestures.aimedAt === id);
  const closed = $derived(gestures.closed.has(id));
</script>

<div
  class={[
    "node",
    mark,
    {
      selected,
      unfinished: trouble && !wrong && !selected,
      wrong,
      highlight,
      closed,
      aimedAt,
      refused: aimedAt && gestures.rejection,
    },
  ]}
  data-tone={mark && MARK_TONES[mark]}
  style:--visitor={visitor && colourOf(visitor)}
>
  <div class="head row">
    <OperatorIcon {op} />
    <strong class="grow truncate" title={id}>{id}</strong>
    {#if node && !id.startsWith(node.op)}<span class="op muted truncate">{node.op}</span>{/if}
  </div>
  <p class={["muted small", trouble || added.length > 0 ? "truncate" : "roomy"]} title={purpose}>{purpose}</p>
  <div class="foot row" data-tone={wrong ? "danger" : "warning"}>
    {#if trouble}
      <span class="trouble row" title={trouble}><CircleAlert size={12} /><span class="truncate">{trouble}</span></span>
      {#if problems.length > 1}<span class="trouble">+{problems.length - 1}</span>{/if}
    {:else}
      {#each added.slice(0, 3) as { name, type } (name)}
        <span class="field truncate" title="Adds {name}: {describeType(type)}">{name}</span>
      {/each}
      {#if added.length > 3}<span class="muted">+{added.length - 3}</span>{/if}
    {/if}
  </div>
  <NodePorts {id} />
  {#if mark}<span class="tag mark">{mark}</span>{:else if visitor}<span class="tag truncate">{visitor.name}</span>{/if}
  {#if counts && counts.op === node?.op}<NodeCounts {counts} source={op?.inputs.length === 0} />{/if}
</div>

<style>
  .node {
    height: 100%;
    padding: 9px 10px;
    border-radius: var(--radius-lg);
    /* With no visitor this is invalid, and so no outline. */
    outline: 2px solid var(--visitor);
    outline-offset: 2px;
    background: var(--raised);
    box-shadow:
      0 0 0 var(--ring, 1px) var(--edge, var(--border-strong)),
      var(--shadow-sm);
  }
  .node:hover {
    --edge: var(--text-faint);
  }
  :global(.far) .unfinished {
    --edge: var(--warning);
  }
  .node.wrong {
    --edge: var(--danger);
  }
  .node.selected,
  .node.aimedAt,
  :global(:focus-visible) > .node {
    --ring: 2px;
    --edge: var(--accent);
  }
  .node.refused {
    --edge: var(--danger);
  }
  .node[data-tone] {
    --ring: 2px;
    --edge: var(--tone);
  }
  .removed {
    background: var(--danger-soft);
  }
  .removed strong {
    text-decoration: line-through;
  }
  .closed:not(.aimedAt) {
    opacity: 0.4;
  }
  .highlight {
    animation: highlight 1.2s ease-out;
  }
  @keyframes highlight {
    from {
      outline-offset: 10px;
      outline-color: transparent;
    }
    25% {
      outline-offset: 2px;
      outline-color: var(--visitor);
    }
  }
  /* From afar only the id can be read, so it takes the whole node. */
  :global(.far) .node {
    align-content: center;
    box-shadow: 0 0 0 calc(3 * var(--ring, 1px)) var(--edge, var(--border-strong));
    font-size: 26px;
    text-align: center;
  }
  :global(.far) .node :is(p, .foot),
  :global(.far) .head > :global(span) {
    display: none;
  }
  .op {
    max-width: 45%;
    font-size: var(--text-xs);
  }
  p {
    margin: 4px 0 2px;
  }
  .roomy {
    display: -webkit-box;
    overflow: hidden;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
  .foot:empty {
    display: none;
  }
  .foot {
    --gap: 4px;
    height: 17px;
    font-size: var(--text-xs);
  }
  .trouble {
    color: var(--tone);
  }
  .field {
    padding: 0 5px;
    border-radius: var(--radius-sm);
    background: var(--hover);
  }
  .tag {
    position: absolute;
    top: -20px;
    right: 6px;
    max-width: 150px;
    padding: 0 6px;
    border-radius: var(--radius-sm) var(--radius-sm) 0 0;
    background: var(--visitor);
    color: white;
    font-size: var(--text-xs);
    font-weight: 500;
  }
  .mark {
    top: -18px;
    background: var(--tone);
    color: var(--surface);
    text-transform: capitalize;
  }
</style>
