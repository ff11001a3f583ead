const OPENING = /^\s*<think(ing)?>/;

/**
 * Parts the reasoning that some models write into their text from the answer (M2). Where the chat template opened
 * the tag, only the closing one shows, on a line of its own.
 */
export function splitThinking(text: string): { text: string; reasoning?: string } {
  const opening = OPENING.exec(text);
  const closing = (opening ? /<\/think(ing)?>/ : /^<\/think>$/m).exec(text);
  const reasoning = text.slice(opening?.[0].length, closing?.index);
  if (!opening && (!closing || reasoning.includes("<think>"))) return { text };
  const answer = closing ? text.slice(closing.index + closing[0].length) : "";
  return { text: answer.trimStart(), reasoning: reasoning.trim() || undefined };
}

/** Passes on the pieces of a streamed text, less any reasoning that it opens with. */
export function withoutThinking(onText: (text: string) => void): (piece: string) => void {
  let held: string | undefined = "";
  return (piece) => {
    if (held === undefined) return onText(piece);
    held += piece;
    const start = held.trimStart();
    if ("<think>".startsWith(start) || "<thinking>".startsWith(start)) return;
    const { text } = splitThinking(held);
    if (!text) return;
    held = undefined;
    onText(text);
  };
}
