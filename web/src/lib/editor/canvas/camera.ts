import type { Viewport } from "@xyflow/svelte";
import { boundsOf, NODE_WIDTH, type Box } from "./geometry.ts";

export interface Size {
  width: number;
  height: number;
}

export const MIN_ZOOM = 0.1;
/** Below this, a node's text cannot be read. */
export const READABLE_ZOOM = 0.5;

/** The view does not shrink below this to keep all in sight while a node is being worked on. */
export const WORKING_ZOOM = 0.75;

const MARGIN = { x: 48, y: 72 };

/** The view of all the boxes. Where they do not fit at `least` zoom, it stays near the `present` view, or shows their start. */
export function fit(boxes: Box[], { width, height }: Size, least = MIN_ZOOM, present?: Viewport): Viewport {
  if (boxes.length === 0) return { x: MARGIN.x, y: height / 2 - 40, zoom: 1 };
  const all = boundsOf(boxes);
  const room = { x: width - 2 * MARGIN.x, y: height - 2 * MARGIN.y };
  const zoom = Math.max(least, Math.min(1, room.x / all.width, room.y / all.height));
  const offset = (axis: "x" | "y", length: number) => {
    const start = MARGIN[axis] - all[axis] * zoom;
    const spare = room[axis] - length * zoom;
    return spare >= 0 ? start + spare / 2 : Math.max(start + spare, Math.min(start, present?.[axis] ?? start));
  };
  return { x: offset("x", all.width), y: offset("y", all.height), zoom };
}

export function inView(box: Box, { x, y, zoom }: Viewport, { width, height }: Size): boolean {
  const [left, top] = [x + box.x * zoom, y + box.y * zoom];
  return left >= 0 && top >= 0 && left + NODE_WIDTH * zoom <= width && top + box.height * zoom <= height;
}

/** The least pan that brings a box into view. */
export function reveal(box: Box, { x, y, zoom }: Viewport, { width, height }: Size): Viewport {
  const within = (offset: number, start: number, size: number, space: number, margin: number) =>
    Math.max(margin - start * zoom, Math.min(offset, space - margin - (start + size) * zoom));
  return {
    x: within(x, box.x, NODE_WIDTH, width, MARGIN.x),
    y: within(y, box.y, box.height, height, MARGIN.y),
    zoom,
  };
}
