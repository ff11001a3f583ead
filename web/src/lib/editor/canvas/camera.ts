import type { Viewport } from "@xyflow/svelte";
import { boundsOf, NODE_WIDTH, type Box } from "./geometry.ts";

export interface Size {
  width: number;
  height: number;
}

export const MIN_ZOOM = 0.1;
/** Below this, a node's text cannot be read. */
export const READABLE_ZOOM = 0.5;

const MARGIN = { x: 44, y: 64 };

/** The view of all the boxes. Where they do not fit at `least` zoom, it shows their start. */
export function fit(boxes: Box[], { width, height }: Size, least = MIN_ZOOM): Viewport {
  if (boxes.length === 0) return { x: MARGIN.x, y: height / 2 - 40, zoom: 1 };
  const all = boundsOf(boxes);
  const room = { x: width - 2 * MARGIN.x, y: height - 2 * MARGIN.y };
  const zoom = Math.max(least, Math.min(1, room.x / all.width, room.y / all.height));
  const start = (margin: number, space: number, size: number) => margin + Math.max(0, space - size * zoom) / 2;
  return {
    x: start(MARGIN.x, room.x, all.width) - all.x * zoom,
    y: start(MARGIN.y, room.y, all.height) - all.y * zoom,
    zoom,
  };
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
