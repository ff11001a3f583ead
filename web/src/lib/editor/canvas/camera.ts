import type { Viewport } from "@xyflow/svelte";
import { boundsOf, NODE_WIDTH, type Box } from "./geometry.ts";

export interface Size {
  width: number;
  height: number;
}

export const MIN_ZOOM = 0.1;
/** Below this, a node's text is hard to read. */
export const READABLE_ZOOM = 0.6;
/** Below this, a node shows only its id. */
export const FAR_ZOOM = 0.45;

/** The zoom at which part of a large pipeline is shown. */
export const WORKING_ZOOM = 0.8;

const MARGIN = { x: 48, y: 72 };

/** The view of all the boxes. Where they do not fit at `least` zoom, it stays near the `present` view, or shows their start. */
export function fit(boxes: Box[], { width, height }: Size, least = MIN_ZOOM, present?: Viewport): Viewport {
  if (boxes.length === 0) return { x: MARGIN.x, y: height / 2 - 40, zoom: 1 };
  const all = boundsOf(boxes);
  const room = { x: width - 2 * MARGIN.x, y: height - 2 * MARGIN.y };
  const whole = Math.max(MIN_ZOOM, Math.min(1, room.x / all.width, room.y / all.height));
  const zoom = whole >= least ? whole : Math.min(present?.zoom ?? 1, WORKING_ZOOM);
  const first = boxes.reduce((a, b) => (b.x < a.x ? b : a));
  const near = present ?? { x: Infinity, y: height / 2 - first.y * zoom };
  const offset = (axis: "x" | "y", length: number) => {
    const start = MARGIN[axis] - all[axis] * zoom;
    const spare = room[axis] - length * zoom;
    return spare >= 0 ? start + spare / 2 : Math.max(start + spare, Math.min(start, near[axis]));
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
