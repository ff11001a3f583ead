<!-- @component What settles how a file is read, where working it out is not enough. -->
<script lang="ts">
  import type { Settings } from "#worker/formats/settings.ts";
  import { Field, Input, Select, type Choice } from "../ui/index.ts";

  let { value = $bindable(), open }: { value: Settings; open: boolean } = $props();

  const FORMATS = {
    jsonl: "JSONL",
    json: "JSON",
    csv: "CSV",
    tsv: "TSV",
    parquet: "Parquet",
    xlsx: "Excel",
    lines: "Text, a row a line",
    txt: "Text, as one row",
    markdown: "Markdown",
    html: "HTML",
    docx: "Word",
    pdf: "PDF",
    image: "Image",
  } satisfies Partial<Record<NonNullable<Settings["format"]>, string>>;

  const AUTO = "auto";
  const choices = (labels: Record<string, string>): Choice[] =>
    Object.entries({ [AUTO]: "Automatic", ...labels }).map(([value, label]) => ({ value, label }));

  const set = (name: keyof Settings, to: unknown) => (value = { ...value, [name]: to });
  const same = (text: string) => text;
  const yes = (text: string) => text === "true";
  const names = (text: string) => text.split(",").map((name) => name.trim());
</script>

{#snippet pick(
  name: keyof Settings,
  label: string,
  labels: Record<string, string>,
  read: (text: string) => unknown = same,
)}
  <Field {label}>
    <Select
      options={choices(labels)}
      value={String(value[name] ?? AUTO)}
      onchange={(text) => set(name, text === AUTO ? undefined : read(text))}
    />
  </Field>
{/snippet}

{#snippet type(name: keyof Settings, label: string, placeholder: string, read: (text: string) => unknown = same)}
  <Field {label}>
    <Input
      {placeholder}
      type={read === Number ? "number" : "text"}
      oninput={({ currentTarget: { value: text } }) => set(name, text ? read(text) : undefined)}
    />
  </Field>
{/snippet}

<details {open}>
  <summary class="muted">Read settings</summary>
  <div class="columns">
    {@render pick("format", "Format", FORMATS)}
    {@render type("encoding", "Encoding", "Automatic")}
    {@render type("delimiter", "Delimiter", "Automatic")}
    {@render pick("header", "Header", { true: "First row has names", false: "None" }, yes)}
    {@render type("skip", "Lines to skip", "Automatic", Number)}
    {@render pick("decimal", "Decimal mark", { point: "Point (1.5)", comma: "Comma (1,5)" })}
    {@render pick("quotes", "Quotes", { true: "Enclose cells", false: "Are plain text" }, yes)}
    {@render type("columns", "Columns", "Names, with commas", names)}
    {@render type("text", "Keep as text", "Names, with commas", names)}
    {@render type("sheet", "Excel sheet", "Automatic")}
    {@render type("path", "JSON path to the rows", "Automatic")}
  </div>
</details>

<style>
  summary {
    width: fit-content;
    cursor: pointer;
  }
  .columns {
    margin-top: 10px;
  }
</style>
