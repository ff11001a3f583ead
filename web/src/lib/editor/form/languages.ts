import { autocompletion, closeBrackets, type Completion, type CompletionSource } from "@codemirror/autocomplete";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { jsonLanguage } from "@codemirror/lang-json";
import { bracketMatching, HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { Decoration, MatchDecorator, ViewPlugin, type ViewUpdate, type EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { EXPRESSION_FUNCTIONS } from "#worker/fields/expression/reference.ts";
import { isFault, typeAt } from "#worker/fields/path.ts";
import { describeType, type Schema } from "#worker/fields/types.ts";
import { pathsOf, reference } from "./paths.ts";

export type Language = "expression" | "prompt" | "code" | "json";

const colours = syntaxHighlighting(
  HighlightStyle.define([
    { tag: [tags.string, tags.regexp], color: "var(--success)" },
    { tag: [tags.number, tags.bool, tags.null], color: "var(--warning)" },
    { tag: [tags.keyword, tags.function(tags.variableName), tags.function(tags.propertyName)], color: "var(--accent)" },
    { tag: tags.comment, color: "var(--text-muted)" },
  ]),
);

const tagMarks = new MatchDecorator({
  regexp: /\{\{.*?\}\}|\{%.*?%\}/g,
  decoration: Decoration.mark({ class: "tag" }),
});

const liquidTags = ViewPlugin.define(
  (view: EditorView) => ({
    marks: tagMarks.createDeco(view),
    update(update: ViewUpdate) {
      this.marks = tagMarks.updateDeco(update, this.marks);
    },
  }),
  { decorations: ({ marks }) => marks },
);

const NAME = /[\p{L}\p{N}_.?]*$/u;

const fieldOptions = (fields: Schema, above: string[] = []): Completion[] =>
  pathsOf(fields).map(({ steps, type }) => ({
    label: reference([...above, ...steps]),
    detail: type.kind === "object" ? "object" : describeType(type),
    boost: steps.length === 1 ? 2 : 1,
  }));

const functionOptions = (on: string, prefix = ""): Completion[] =>
  EXPRESSION_FUNCTIONS.filter((each) => each.on === on).map(({ name, signature, about }) => ({
    label: prefix + name,
    apply: `${prefix}${name}(`,
    detail: signature.slice(signature.indexOf("(")),
    info: about,
  }));

const expressionSource =
  (fields: () => Schema): CompletionSource =>
  (context) => {
    const word = context.matchBefore(NAME);
    if (!word || (!word.text && !context.explicit) || /^\d/.test(word.text) || context.tokenBefore(["String"]))
      return null;
    const owner = word.text.slice(0, word.text.lastIndexOf(".") + 1);
    const type = typeAt(fields(), owner.split(/\??\./).filter(Boolean));
    const methods = isFault(type) ? [] : functionOptions(type.kind, owner);
    return { from: word.from, options: [...fieldOptions(fields()), ...functionOptions("global"), ...methods] };
  };

const promptSource =
  (fields: () => Schema): CompletionSource =>
  (context) => {
    const tag = context.matchBefore(
      /\{\{-?\s*[\p{L}\p{N}_.]*|\{%-?\s*(?:if|elsif|unless|for \w+ in)\s+[\p{L}\p{N}_.]*/u,
    );
    const word = context.matchBefore(NAME);
    if (!tag || !word) return null;
    const closed = /^[^{]*(\}\}|%\})/.test(
      context.state.sliceDoc(context.pos, context.state.doc.lineAt(context.pos).to),
    );
    const [before, after] = [tag.text.length === word.text.length + 2 ? " " : "", tag.text[1] === "{" ? " }}" : " %}"];
    const finish = (option: Completion) => ({ ...option, apply: before + option.label + (closed ? "" : after) });
    return { from: word.from, options: fieldOptions(fields()).map(finish) };
  };

const codeSource =
  (fields: () => Schema): CompletionSource =>
  (context) => {
    const word = context.matchBefore(/\brow\.[\p{L}\p{N}_.]*/u);
    return word && { from: word.from, options: fieldOptions(fields(), ["row"]) };
  };

/** Highlighting and completion. `fields` gives those that the text may name. */
export function support(language: Language, fields: () => Schema): Extension {
  const completing = (source: typeof codeSource) => autocompletion({ override: [source(fields)], icons: false });
  if (language === "prompt") return [liquidTags, completing(promptSource)];
  const code = [colours, closeBrackets(), bracketMatching()];
  if (language === "json") return [jsonLanguage, code];
  return [javascriptLanguage, code, completing(language === "code" ? codeSource : expressionSource)];
}
