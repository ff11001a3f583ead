<!-- @component The pipeline as nodes and edges. The flow library only draws and reports gestures: every change is an edit. -->
<script lang="ts">
  import "@xyflow/svelte/base.css";
  import "./canvas.css";
  import { Background, MiniMap, SelectionMode, SvelteFlow, useSvelteFlow } from "@xyflow/svelte";
  import { untrack, type Snippet } from "svelte";
  import Prose from "#lib/ui/Prose.svelte";
  import { fromEnd, toEnd, type Edge, type Position } from "#worker/pipeline/document.ts";
  import { useEditor } from "../state/editor.svelte.ts";
  import { FAR_ZOOM, MIN_ZOOM, type Size } from "./camera.ts";
  import CanvasKeys from "./CanvasKeys.svelte";
  import { addNode, copy, insert, remove, tidy, slotAfter } from "./commands.ts";
  import ContextMenu from "./ContextMenu.svelte";
  import { flowEdges, flowNodes, type CardNode, type WireEdge } from "./flow.ts";
  import { BASE_HEIGHT, edgeId, NODE_WIDTH } from "./geometry.ts";
  import { useGestures } from "./gestures.svelte.ts";
  import LooseWire from "./LooseWire.svelte";
  import NodeCard from "./NodeCard.svelte";
  import Palette, { OPERATOR_TYPE } from "./Palette.svelte";
  import { CONTROL, type Shortcut } from "./shortcuts.ts";
  import Toolbar from "./Toolbar.svelte";
  import { View } from "./view.svelte.ts";
  import Wire from "./Wire.svelte";

  let { size, children }: { size: Size; children: Snippet } = $props();

  const editor = useEditor();
  const gestures = useGestures();
  const flow = useSvelteFlow();
  const { graph } = editor;
  const view = new View(editor, () => size);

  let element: HTMLElement;
  let nodes = $state.raw<CardNode[]>(flowNodes(graph, editor.selected, []));
  let edges = $state.raw<WireEdge[]>(flowEdges(editor.shown.edges, []));
  let menu = $state.raw<{ point: Position; entries: [Shortcut, string][] }>();
  let pointer = $state.raw<Position>();
  let panning = $state(false);
  let boxing = false;
  /** The minimap draws every node, so it waits until the canvas is on the screen. */
  let settled = $state(false);

  $effect(() => {
    const timer = setTimeout(() => (settled = true), 400);
    return () => clearTimeout(timer);
  });

  $effect.pre(() => {
    nodes = flowNodes(
      graph,
      editor.selected,
      untrack(() => nodes),
    );
    edges = flowEdges(
      editor.shown.edges,
      untrack(() => edges),
    );
  });

  $effect(() => {
    if (editor.selected.length > 0 || !edges.some(({ id }) => id === gestures.picked)) gestures.picked = undefined;
  });

  const pointOf = (event: MouseEvent | TouchEvent): Position => {
    const { clientX = 0, clientY = 0 } = ("changedTouches" in event ? event.changedTouches[0] : event) ?? {};
    return { x: clientX, y: clientY };
  };

  /** The corner of a node whose centre is at a point on the screen. */
  function cornerAt(point: Position): Position {
    const { x, y } = flow.screenToFlowPosition(point);
    return { x: x - NODE_WIDTH / 2, y: y - BASE_HEIGHT / 2 };
  }

  function edgeAt({ x, y }: Position): Edge | undefined {
    const id = document
      .elementsFromPoint(x, y)
      .find((each) => each.matches("[data-wire]"))
      ?.getAttribute("data-wire");
    return edges.find((edge) => edge.id === id)?.data?.edge;
  }

  function centre(): Position {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  }

  const topCentre = (): Position => ({ x: centre().x - 180, y: element.getBoundingClientRect().y + 56 });

  function openPalette(point?: Position) {
    gestures.palette = { slot: { at: cornerAt(point ?? centre()) }, point };
  }

  function adoptSelection() {
    if (!boxing) editor.select(nodes.filter(({ selected }) => selected).map(({ id }) => id));
  }

  function openMenu(event: MouseEvent, entries: [Shortcut, string][]) {
    event.preventDefault();
    if (editor.canEdit) menu = { point: pointOf(event), entries };
  }

  const commands: Partial<Record<Shortcut, () => unknown>> = {
    add() {
      const slot = slotAfter(editor, editor.inspected ?? "");
      if (slot) gestures.palette = { slot };
      else openPalette(menu?.point);
    },
    find: () => openPalette(),
    edit() {
      const focused = document.activeElement?.closest<HTMLElement>(".svelte-flow__node")?.dataset.id;
      if (focused !== undefined && focused !== editor.inspected) editor.select([focused]);
      else document.querySelector<HTMLElement>(`[data-params] ${CONTROL}`)?.focus();
    },
    remove: () =>
      remove(
        editor,
        editor.selected,
        editor.shown.edges.filter((edge) => edgeId(edge) === gestures.picked),
      ),
    duplicate: () => editor.selected.length > 0 && insert(editor, copy(editor)),
    all: () => editor.select([...graph.nodes.keys()]),
    none() {
      gestures.picked = undefined;
      editor.select([]);
      editor.panel = undefined;
    },
    undo: () => editor.canEdit && editor.history.undo(),
    redo: () => editor.canEdit && editor.history.redo(),
    tidy: () => Promise.all([tidy(editor), view.fitAll()]),
    fit: () => view.fitAll(),
    zoomIn: () => view.zoom("zoomIn"),
    zoomOut: () => view.zoom("zoomOut"),
  };

  const SELECTION_MENU: [Shortcut, string][] = [
    ["duplicate", "Duplicate"],
    ["remove", "Remove"],
  ];

  function ondragover(event: DragEvent) {
    if (!event.dataTransfer?.types.includes(OPERATOR_TYPE)) return;
    event.preventDefault();
    gestures.insertion = edgeAt(pointOf(event));
  }

  function ondrop(event: DragEvent) {
    const op = editor.operators.get(event.dataTransfer?.getData(OPERATOR_TYPE) ?? "");
    if (!op) return;
    const edge = op.inputs.length > 0 && op.outputs.length > 0 ? gestures.insertion : undefined;
    void addNode(editor, op, edge ?? { at: cornerAt(pointOf(event)) });
    gestures.palette = undefined;
    gestures.end();
  }
</script>

<CanvasKeys {commands} pointer={() => pointer && cornerAt(pointer)} />

<section
  class={["canvas", { far: view.viewport.zoom < FAR_ZOOM, panning }]}
  aria-label="Canvas"
  bind:this={element}
  onpointermove={(event) => (pointer = pointOf(event))}
  onpointerleave={() => (pointer = undefined)}
  ondblclick={(event) => (event.target as Element).matches(".svelte-flow__pane") && openPalette(pointOf(event))}
  {ondragover}
  {ondrop}
>
  <SvelteFlow
    bind:nodes
    bind:edges
    bind:viewport={view.viewport}
    {...size}
    nodeTypes={{ card: NodeCard }}
    edgeTypes={{ wire: Wire }}
    connectionLineComponent={LooseWire}
    nodesDraggable={editor.canEdit}
    nodesConnectable={editor.canEdit}
    minZoom={MIN_ZOOM}
    maxZoom={1.5}
    deleteKey={[]}
    multiSelectionKey={["Meta", "Control", "Shift"]}
    selectionMode={SelectionMode.Partial}
    selectNodesOnDrag={false}
    nodeDragThreshold={3}
    zoomOnDoubleClick={false}
    clickConnect={false}
    edgesFocusable={false}
    panOnScroll
    panOnScrollSpeed={1}
    disableKeyboardA11y
    onlyRenderVisibleElements
    proOptions={{ hideAttribution: true }}
    onmove={(event) => {
      if (!event) return;
      panning = true;
      view.takeOver();
    }}
    onmoveend={() => (panning = false)}
    onedgeclick={({ edge }) => (editor.select([]), (gestures.picked = edge.id))}
    onpaneclick={() => (gestures.picked = undefined)}
    onselectionchange={adoptSelection}
    onselectionstart={() => (boxing = true)}
    onselectionend={() => ((boxing = false), adoptSelection())}
    onnodedrag={({ event, nodes: [held, other] }) =>
      held && !other && gestures.hold(held.id, () => edgeAt(pointOf(event)))}
    onnodedragstop={({ nodes: moved }) => (view.takeOver(), gestures.drop(moved))}
    onbeforeconnect={() => false}
    onbeforereconnect={() => false}
    onreconnectstart={(_, { data }) => (gestures.relinking = data?.edge)}
    onconnectstart={(_, { nodeId, handleId, handleType }) => {
      const [node, port] = [nodeId ?? "", handleId ?? ""];
      view.takeOver();
      void gestures.begin(handleType === "source" ? { from: fromEnd(node, port) } : { to: toEnd(node, port) });
    }}
    onconnectend={(event) => {
      const { anchor, relinking } = gestures;
      const point = pointOf(event);
      const overPane = document.elementFromPoint(point.x, point.y)?.matches(".svelte-flow__pane");
      if (gestures.connect() || relinking || !overPane) return;
      const { x, y } = cornerAt(point);
      const at = { x: x + (anchor?.from ? NODE_WIDTH : -NODE_WIDTH) / 2, y };
      gestures.palette = { slot: { ...anchor, at }, point };
    }}
    onpanecontextmenu={({ event }) => {
      editor.select([]);
      openMenu(event, [
        ["add", "Add a node here"],
        ["all", "Select all"],
        ["tidy", "Tidy the layout"],
      ]);
    }}
    onnodecontextmenu={({ node, event }) => {
      if (!node.selected) editor.select([node.id]);
      openMenu(event, [["add", "Add a node after"], ...SELECTION_MENU]);
    }}
    onselectioncontextmenu={({ event }) => openMenu(event, SELECTION_MENU)}
  >
    <Background gap={20} size={1.5} />
    {#if settled && view.hidesNodes && size.width > 560 && size.height > 240}
      <MiniMap width={148} height={88} pannable zoomable nodeBorderRadius={16} ariaLabel="Minimap" />
    {/if}
  </SvelteFlow>
  <Toolbar {commands} />
  {@render children()}
</section>

{#if gestures.rejection && pointer}
  <p
    class="rejection popover small"
    role="alert"
    style:left="min({pointer.x + 14}px, 100vw - 330px)"
    style:top="{pointer.y + 18}px"
  >
    <Prose text={gestures.rejection} />
  </p>
{/if}
{#if gestures.palette}
  {#key gestures.palette}
    {const { slot, point = topCentre() } = gestures.palette}
    <Palette {slot} {point} onclose={() => (gestures.palette = undefined)} />
  {/key}
{/if}
{#if menu}<ContextMenu {...menu} {commands} onclose={() => (menu = undefined)} />{/if}

<style>
  .canvas {
    position: absolute;
    inset: 0;
    overflow: hidden;
    background: var(--bg);
  }
  .rejection {
    position: fixed;
    width: max-content;
    max-width: 320px;
    padding: 6px 10px;
    border-color: var(--danger);
    pointer-events: none;
  }
</style>
