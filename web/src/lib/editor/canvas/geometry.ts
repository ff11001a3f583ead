import type { Edge, Position } from "#worker/pipeline/document.ts";

export const NODE_WIDTH = 208;
export const BASE_HEIGHT = 80;
export const PORT_ROW = 20;
export const HANDLE = 10;
export const GAP = { x: 56, y: 40 };
export const COLUMN = NODE_WIDTH + GAP.x;

export interface Ports {
  inputs: string[];
  outputs: string[];
}

export interface Box extends Position {
  height: number;
}

/** A lone port with the usual name needs no label, and sits halfway down the node's body. */
export const isNamed = (ports: string[]): boolean => ports.some((port) => port !== "in" && port !== "out");

const rows = (ports: string[]): number => (isNamed(ports) ? ports.length : 0);

/** Sizes are computed, never measured, so that layout needs no rendering and unseen nodes need no DOM. */
export function heightOf({ inputs, outputs }: Ports): number {
  const most = Math.max(rows(inputs), rows(outputs));
  return BASE_HEIGHT + (most ? most * PORT_ROW + 8 : 0);
}

export const portOffset = (ports: string[], index: number): number =>
  isNamed(ports) ? BASE_HEIGHT + 4 + (index + 0.5) * PORT_ROW : BASE_HEIGHT / 2;

const overlap = (a: Box, b: Box): boolean =>
  Math.abs(a.x - b.x) < NODE_WIDTH + 8 && a.y < b.y + b.height + 8 && b.y < a.y + a.height + 8;

/** The first place at or below the wanted one that no other node covers. */
export function freePlace(wanted: Box, taken: Box[]): Position {
  const box = { ...wanted };
  for (let other; (other = taken.find((next) => overlap(box, next)));) box.y = other.y + other.height + GAP.y;
  return { x: box.x, y: box.y };
}

export const edgeId = ({ from, to }: Edge): string => `${from} ${to}`;

export function boundsOf(boxes: Box[]): Box & { width: number } {
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  const width = Math.max(...boxes.map((box) => box.x + NODE_WIDTH)) - x;
  return { x, y, width, height: Math.max(...boxes.map((box) => box.y + box.height)) - y };
}
