<script lang="ts">
  import type { Row } from "#worker/fields/values.ts";
  import { api } from "../api/client.ts";
  import { readJson } from "../json.ts";
  import { session } from "../session.ts";
  import { Field, FormDialog, Textarea } from "../ui/index.ts";
  import type { Dataset } from "./dataset.ts";
  import ModeFields, { type Joining } from "./ModeFields.svelte";

  let { dataset, onchange, onclose }: { dataset: Dataset; onchange: () => unknown; onclose: () => void } = $props();
  let text = $state("");
  let joining = $state<Joining>({ mode: "append" });

  async function save() {
    const rows = text.trimStart().startsWith("[")
      ? readJson<Row[]>(text, "The list")
      : text.split("\n").flatMap((line, index) => (line.trim() ? [readJson<Row>(line, `Line ${index + 1}`)] : []));
    await api("POST W/datasets/:name/rows", { workspace: session.workspace.id, name: dataset.name, rows, ...joining });
    await onchange();
  }
</script>

<FormDialog size="md" title="Paste rows into {dataset.name}" action="Save rows" onsubmit={save} {onclose}>
  <Field label="Rows" hint="A JSON object a line, or a JSON list of them.">
    <Textarea class="mono" required spellcheck={false} style="min-height: 140px" bind:value={text} />
  </Field>
  <ModeFields fields={dataset.fields} bind:value={joining} />
</FormDialog>
