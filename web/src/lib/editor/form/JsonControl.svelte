<!-- @component Any value, as JSON. Text that does not parse stays here, and is not sent. -->
<script lang="ts">
  import { messageOf } from "#lib/api/client.ts";
  import { parseJson } from "#worker/fields/values.ts";
  import CodeEditor from "./CodeEditor.svelte";
  import { same, type Entry } from "./schema.ts";
  import { useScope, type ControlProps } from "./scope.ts";

  let { schema, value, onchange, path, label }: ControlProps = $props();

  const scope = useScope();
  let typed = $state.raw<{ text: string; value: Entry; fault?: string }>();

  const own = $derived(typed && same(typed.value, value) ? typed : undefined);

  function input(text: string) {
    try {
      typed = { text, value: text.trim() ? parseJson(text) : undefined };
      onchange(typed.value);
    } catch (error) {
      typed = { text, value, fault: messageOf(error) };
    }
  }
</script>

<CodeEditor
  language="json"
  text={own?.text ?? JSON.stringify(value, null, 2) ?? ""}
  placeholder={JSON.stringify(schema.default) ??
    (schema.type === "array" ? 'JSON, such as [{"topic": "tides"}]' : "JSON")}
  faults={scope.faultsAt(path)}
  {label}
  oninput={input}
/>
{#if own?.fault}<p class="fault small" role="alert">Not saved: {own.fault}</p>{/if}
