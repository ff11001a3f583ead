<!-- @component The edge being drawn. It tells the gestures where its loose end is. -->
<script lang="ts">
  import { getBezierPath, useConnection } from "@xyflow/svelte";
  import { untrack } from "svelte";
  import { useGestures } from "./gestures.svelte.ts";

  const connection = useConnection();
  const gestures = useGestures();

  const path = $derived.by(() => {
    const { inProgress, from, to, fromPosition: sourcePosition, toPosition: targetPosition } = connection.current;
    if (!inProgress) return "";
    const ends = { sourceX: from.x, sourceY: from.y, targetX: to.x, targetY: to.y };
    return getBezierPath({ ...ends, sourcePosition, targetPosition })[0];
  });

  $effect(() => {
    const { inProgress, to, toHandle, fromHandle } = connection.current;
    if (!inProgress) return;
    const opposite = toHandle?.id && toHandle.type !== fromHandle.type;
    untrack(() => gestures.aim(to, opposite ? { node: toHandle.nodeId, port: toHandle.id ?? "" } : undefined));
  });
</script>

<path d={path} fill="none" stroke-width="2" stroke={gestures.rejection ? "var(--danger)" : "var(--accent)"} />
