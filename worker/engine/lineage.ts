/**
 * Where a row comes from (R2). A source's third row has the id `source:3`. A node that makes rows of it adds a
 * segment, `source:3/node:0`, so an id spells out its first parent's. The trail holds the rest, as JSON notes
 * joined by commas, and is empty for most rows.
 */
export interface Tag {
  id: string;
  trail: string;
}

export interface Parent {
  port: string;
  id: string;
  notes: Note[];
}

export type Note =
  /** The step that holds the row's model calls in a stage. */
  | { stage: number; step: number }
  /** The port of the row's first parent at a node, its other parents, and whether some are left out. */
  | { node: string; port: string; others: Parent[]; more?: boolean };

export const MAX_PARENTS = 10;
const MAX_TRAIL = 4000;

export const segment = (node: string, index: number | string): string => `/${node}:${index}`;

export const withNote = (trail: string, note: Note): string => (trail ? `${trail},` : "") + JSON.stringify(note);

export const notesOf = (trail: string): Note[] => JSON.parse(`[${trail}]`) as Note[];

/** The id that a row had before `node` added its segment, and that segment's index, if it did. */
export function before(id: string, node: string): { id: string; index?: string } {
  const cut = id.lastIndexOf("/");
  const own = cut >= 0 && id.startsWith(segment(node, ""), cut);
  return own ? { id: id.slice(0, cut), index: id.slice(cut + node.length + 2) } : { id };
}

type Ported = Tag & { port: string };

/** The tag of a row made of several, of which `total` there are in all. */
export function madeOf(node: string, index: number | string, parents: Ported[], total = parents.length): Tag {
  const { id, trail, port } = parents[0]!;
  let room = MAX_TRAIL - trail.length;
  const others = parents
    .slice(1, MAX_PARENTS)
    .filter((parent) => (room -= parent.id.length + parent.trail.length) > 0)
    .map((parent) => ({ port: parent.port, id: parent.id, notes: notesOf(parent.trail) }));
  const more = others.length + 1 < total || undefined;
  return { id: id + segment(node, index), trail: withNote(trail, { node, port, others, more }) };
}

export const noteAt = (notes: Note[], node: string) =>
  notes.find((note): note is Extract<Note, { node: string }> => "node" in note && note.node === node);
