<!-- @component An edge. Pointed at or selected, it offers to take a node, to go, or to be dragged by either end. -->
<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import X from "@lucide/svelte/icons/x";
  import { EdgeLabel, EdgeReconnectAnchor, getBezierPath, getSmoothStepPath, type EdgeProps } from "@xyflow/svelte";
  import Button from "#lib/ui/Button.svelte";
  import { useEditor } from "../state/editor.svelte.ts";
  import { remove } from "./commands.ts";
  import type { WireEdge } from "./flow.ts";
  import { BASE_HEIGHT, edgeId, GAP } from "./geometry.ts";
  import { useGestures } from "./gestures.svelte.ts";

  let { id, data, target, sourceX, sourceY, targetX, targetY, sourcePosition, targetPosition }: EdgeProps<WireEdge> =
    $props();

  const editor = useEditor();
  const gestures = useGestures();

  const [path, x, y] = $derived.by(() => {
    const ends = { sourceX, sourceY, targetX, targetY, sourcePosition, targetPosition };
    if (targetX >= sourceX) return getBezierPath(ends);
    // An edge that runs back goes between the two rows of nodes, or below them if they share one.
    const centerY =
      Math.abs(targetY - sourceY) < BASE_HEIGHT + GAP.y ? Math.max(sourceY, targetY) + BASE_HEIGHT : undefined;
    return getSmoothStepPath({ ...ends, centerY, borderRadius: 12 });
  });
  const taking = $derived(gestures.insertion !== undefined && edgeId(gestures.insertion) === id);
  const lifted = $derived(gestures.relinking !== undefined && edgeId(gestures.relinking) === id);
  const active = $derived(editor.canEdit && !gestures.anchor && [gestures.picked, gestures.hovered].includes(id));
  const flowing = $derived(editor.runs.going && editor.runs.shown?.nodes[target]?.state === "running");

  const pointing = {
    onpointerenter: (event: PointerEvent) => event.buttons === 0 && (gestures.hovered = id),
    onpointerleave: (event: PointerEvent) => {
      const next = event.relatedTarget instanceof Element && event.relatedTarget.closest("[data-wire]");
      if (!next && event.buttons === 0) gestures.hovered = undefined;
    },
  };
</script>

<path
  d={path}
  class={[
    "line",
    editor.comparison?.edges.get(id),
    { active, taking, lifted, flowing, refused: taking && gestures.rejection },
  ]}
/>
<path d={path} class="reach" data-wire={id} role="presentation" {...pointing} />
{#if active && data}
  {const { edge } = $derived(data)}
  <EdgeReconnectAnchor type="source" size={16} position={{ x: sourceX + 6, y: sourceY }} data-wire={id} {...pointing} />
  <EdgeReconnectAnchor type="target" size={16} position={{ x: targetX - 6, y: targetY }} data-wire={id} {...pointing} />
  <EdgeLabel {x} {y} transparent class="nopan" data-wire={id} {...pointing}>
    <div class="tools">
      <Button
        size="sm"
        icon={Plus}
        label="Insert a node"
        onclick={({ clientX, clientY }) => (gestures.palette = { slot: edge, point: { x: clientX, y: clientY + 16 } })}
      />
      <Button size="sm" icon={X} label="Remove the edge" onclick={() => void remove(editor, [], [edge])} />
    </div>
  </EdgeLabel>
{/if}

<style>
  path {
    fill: none;
  }
  .line {
    stroke: var(--text-faint);
    stroke-width: 1.5;
  }
  .reach {
    stroke: transparent;
    stroke-width: 28;
    cursor: pointer;
  }
  .active,
  .taking,
  .flowing,
  :global(:focus-visible) > .line {
    stroke: var(--accent);
    stroke-width: 2;
  }
  .taking {
    stroke-width: 4;
  }
  .lifted {
    opacity: 0.25;
  }
  .flowing {
    stroke-dasharray: 5;
    animation: flow 0.6s linear infinite;
  }
  @keyframes flow {
    from {
      stroke-dashoffset: 10;
    }
  }
  .added {
    stroke: var(--success);
    stroke-width: 2.5;
  }
  .removed,
  .refused {
    stroke: var(--danger);
    stroke-dasharray: 4;
  }
  .tools {
    display: grid;
    gap: 2px;
    /* The first button sits on the edge. */
    padding-top: 26px;
  }
</style>
