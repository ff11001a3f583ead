/** Where the JSON string that begins at `start` ends, or -1 if it goes on past the text. */
export function stringEnd(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let slashes = 0;
    while (text[at - slashes - 1] === "\\") slashes++;
    if (slashes % 2 === 0) return at + 1;
  }
  return -1;
}

/** How many lists and objects some JSON holds, and how deep they go. Made, each takes many times its text in memory. */
export function measureJson(text: string): { parts: number; levels: number } {
  let [parts, levels, depth] = [0, 0, 0];
  for (let at = 0; at >= 0 && at < text.length;) {
    const char = text[at];
    at = char === '"' ? stringEnd(text, at) : at + 1;
    if (char === "]" || char === "}") depth--;
    else if (char === "[" || char === "{") {
      parts++;
      levels = Math.max(levels, ++depth);
    }
  }
  return { parts, levels };
}
