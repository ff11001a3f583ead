import { compile } from "html-to-text";
import { tooLarge, unreadable } from "./contract.ts";
import { MAX_TAGS } from "./limits.ts";

const asIs = { uppercase: false };

const convert = compile({
  wordwrap: false,
  limits: { maxInputLength: Infinity },
  formatters: {
    cell(element, walk, builder) {
      if (element.parent?.children.find(({ type }) => type === "tag") !== element) builder.addLiteral(" | ");
      walk(element.children, builder);
    },
  },
  selectors: [
    { selector: "a", format: "inline" },
    ...["img", "svg", "head", "title", "template", "noscript"].map((selector) => ({ selector, format: "skip" })),
    ...["h1", "h2", "h3", "h4", "h5", "h6"].map((selector) => ({ selector, options: asIs })),
    ...["tr", "dt", "dd", "caption", "figcaption"].map((selector) => ({
      selector,
      format: "block",
      options: { leadingLineBreaks: 1, trailingLineBreaks: 1 },
    })),
    ...["td", "th"].map((selector) => ({ selector, format: "cell" })),
    ...["td > p", "th > p"].map((selector) => ({ selector, format: "inlineSurround", options: { suffix: " " } })),
    { selector: "ul", options: { itemPrefix: "- " } },
  ],
});

export function assertFewTags(markup: string): void {
  let tags = 0;
  for (let at = markup.indexOf("<"); at >= 0; at = markup.indexOf("<", at + 1)) {
    if (++tags > MAX_TAGS)
      throw tooLarge(`It has more than ${MAX_TAGS.toLocaleString("en")} tags. Split it, or save it as text.`);
  }
}

/** What a reader of the page sees: paragraphs apart, a table's row on a line, and no scripts or addresses. */
export function htmlText(html: string): string {
  assertFewTags(html);
  try {
    return convert(html)
      .replace(/(?<! ) +(?=\n|$| \| )/g, "")
      .trim();
  } catch (error) {
    throw error instanceof RangeError ? unreadable("Its elements are nested too deeply.") : error;
  }
}
