import { decodeHTMLAttribute } from "entities/decode";

/** Without a value, only these pass for attributes, so that `a<b and c>d` stays text. */
const FLAGS =
  "async|autofocus|autoplay|allowfullscreen|checked|compact|controls|crossorigin|defer|disabled|download|hidden|ismap|itemscope|loop|multiple|muted|noshade|novalidate|nowrap|open|readonly|required|reversed|scoped|selected|alt|class|style|lang|amp|nomodule|contenteditable|\\w+-[\\w-]+";
const NAME = String.raw`[^\s"'<>/=]+`;
const VALUE = String.raw`\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>][^\s<>]*(?![^\s<>])|(?=>))`;
const VALUED = String.raw`(?:\s+|(?<=["']))(?=(${NAME}))\2(?:${VALUE})?`;

/** A tag: its name is group 1. Every part can match in one way only, and their number is bounded, so time stays linear. */
const TAG = new RegExp(String.raw`<\/?([a-z][\w:-]*)(?:${VALUED}){0,100}\s*\/?>`, "iy");
const BARE_WORDS = new RegExp(String.raw`^<[\w:-]+(?:\s+(?:${FLAGS}))*\s+(?!(?:${FLAGS})[\s/>]|\/?>)[^\s=][^=]*$`, "i");
const DECLARATION = /<(?:!doctype|\?xml|!\[(?:end)?if)[^<>]*>/iy;

const separating = (mark: string, names: string) => names.split(" ").map((name): [string, string] => [name, mark]);
const SEPARATORS = new Map([
  ...separating(" ", "td th img option button input select label textarea"),
  ...separating(
    "\n",
    "address article aside blockquote body br caption center dd details div dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hr legend li main nav ol p pre section summary table title tr ul",
  ),
]);

const CLOSERS = new Map(
  ["script", "style", "template"].map((name) => [name, new RegExp(String.raw`</${name}\s*>`, "gi")]),
);
const COMMENT_END = /-->/g;

const INLINE = new Set("a b i u s em strong span font sup sub code small wbr meta link".split(" "));

/** True of what may as well be text, like `a<b and c>d` or `List<String>`. It is a tag only if the text also closes it. */
function isDoubtful({ 0: tag, 2: attribute, index, input }: RegExpExecArray, name: string): boolean {
  if (attribute !== undefined) return BARE_WORDS.test(tag);
  return !INLINE.has(name) && !SEPARATORS.has(name) && !tag.includes("/") && /\w/.test(input.charAt(index - 1));
}

const closedNames = (text: string): Set<string> =>
  new Set(Array.from(text.matchAll(/<\/([\w:-]+)/g), ([, name = ""]) => name.toLowerCase()));

const endOf = (pattern: RegExp, text: string, from: number): number => {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex : 0;
};

/**
 * Drops tags, comments, scripts and styles, and decodes entities. An HTML parser would not do: the text is as often
 * prose or code as a page, and a `<` that opens no tag must stay (X3).
 */
export function stripMarkup(text: string): string {
  let result = "";
  let from = 0;
  let separator = "";
  let endsInSpace = true;
  let closed: Set<string> | undefined;
  let unclosed: Set<RegExp> | undefined;

  const keepUpTo = (end: number): void => {
    if (end === from) return;
    if (separator && !endsInSpace && text.charCodeAt(from) > 32) result += separator;
    const piece = text.slice(from, end);
    result += hasEntity ? decodeHTMLAttribute(piece) : piece;
    separator = "";
    endsInSpace = text.charCodeAt(end - 1) <= 32;
  };
  const skipTo = (closer: RegExp | undefined, at: number): number => {
    if (!closer || unclosed?.has(closer)) return 0;
    const end = endOf(closer, text, at);
    if (!end) (unclosed ??= new Set()).add(closer);
    return end;
  };

  const hasEntity = text.includes("&");
  for (let at = text.indexOf("<"); at >= 0; at = text.indexOf("<", Math.max(from, at + 1))) {
    TAG.lastIndex = at;
    const tag = TAG.exec(text);
    const name = tag?.[1]?.toLowerCase() ?? "";
    let end: number;
    if (!tag) end = text.startsWith("<!--", at) ? skipTo(COMMENT_END, at + 2) : endOf(DECLARATION, text, at);
    else if (isDoubtful(tag, name) && !(closed ??= closedNames(text)).has(name)) end = 0;
    else end = (text[at + 1] !== "/" && !tag[0].endsWith("/>") && skipTo(CLOSERS.get(name), at)) || at + tag[0].length;
    if (!end) continue;
    keepUpTo(at);
    from = end;
    if (separator !== "\n") separator = SEPARATORS.get(name) ?? separator;
  }
  keepUpTo(text.length);
  return result;
}
