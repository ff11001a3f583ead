// The model behind a task's pipeline. It finds the row in the prompt and answers from the task's ground truth, in
// whatever shape is asked for. So a trial measures how the pipeline is built, not the quality of generated text.

const squeeze = (text) => text.replace(/\s+/g, " ").trim();
const AGAINST = /^(un|non|not|no\b|drop|reject|false)|chatter|advert|spam|promo|noise|junk|other/i;

function choose(options, truth) {
  const named = options.find((option) => String(option).toLowerCase() === truth.label);
  if (named !== undefined || truth.pass === undefined) return named ?? truth.score ?? options[0];
  return options.find((option) => AGAINST.test(String(option)) !== truth.pass);
}

function fill(schema, name, truth, scale) {
  const type = [schema.type].flat()[0];
  if (schema.anyOf) return fill(schema.anyOf[0], name, truth, scale);
  if (schema.enum) return choose(schema.enum, truth);
  switch (type) {
    case "object":
      return Object.fromEntries(
        Object.entries(schema.properties ?? {}).map(([key, inner]) => [key, fill(inner, key, truth, scale)]),
      );
    case "array": {
      const items = truth.pairs && schema.items.type === "object" ? truth.pairs.slice(0, scale.pairs) : [truth];
      return items.map((item) => fill(schema.items, name, item, scale));
    }
    case "boolean":
      return truth.pass ?? truth.score >= 3;
    case "number":
    case "integer":
      return (
        truth.scores?.[name] ??
        truth.score ??
        (truth.pass ? (schema.maximum ?? scale.max) : (schema.minimum ?? scale.min))
      );
    default:
      if (/evidence|quot/.test(name)) return truth.quote ?? "";
      if (/reason|why|explan/.test(name)) return truth.reason ?? "It follows from the text.";
      return truth[name] ?? truth.text ?? truth.label ?? "Nothing to add.";
  }
}

/** A stand-in script. A prompt that lacks part of its row gets a 400, which fails the row. */
export const oracle =
  (truths = []) =>
  ({ prompt, system, body }) => {
    const asked = squeeze(`${system} ${prompt}`.replace(/\\[nt]/g, " "));
    const truth = truths.find(({ needs }) => needs.every((text) => asked.includes(squeeze(text))));
    if (!truth)
      return { status: 400, error: { message: "The prompt does not hold all of the row that the model must read." } };
    const schema = body.response_format?.json_schema?.schema;
    if (!schema) return truth.text ?? String(truth.score ?? (truth.pass ? "yes" : "no"));
    // Bounds are stated in the prompt where a provider's schema cannot carry them.
    const [, min = 1, max = 5] = /from (-?\d+)\D{1,12}to (-?\d+)/.exec(asked) ?? [];
    const [, pairs = Infinity] = /Write (\d+) question/.exec(asked) ?? [];
    return JSON.stringify(fill(schema, "", truth, { min: Number(min), max: Number(max), pairs: Number(pairs) }));
  };
