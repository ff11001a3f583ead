<!-- @component An expression, a prompt or code. Under a prompt, each field is a click away. -->
<script lang="ts">
  import { describeType } from "#worker/fields/types.ts";
  import CodeEditor from "./CodeEditor.svelte";
  import { reference } from "./paths.ts";
  import { textOf } from "./schema.ts";
  import { useScope, type ControlProps } from "./scope.ts";

  let { schema, value, onchange, path, label }: ControlProps = $props();

  const MOST_OFFERED = 12;
  const scope = useScope();
  let editor: CodeEditor;

  const language = $derived(schema.role === "prompt" || schema.role === "code" ? schema.role : "expression");
  const fields = $derived([
    ...(schema.variables ?? []).map((name) => ({ name, type: { kind: "mixed" } as const })),
    ...(scope.fieldsAt() ?? []).filter(({ name }) => !schema.variables?.includes(name)),
  ]);
  const hint = $derived(
    { prompt: "Write a prompt, with {{ field }} for a row's values", expression: "An expression", code: "" }[language],
  );
</script>

<CodeEditor
  bind:this={editor}
  {language}
  {fields}
  {label}
  text={textOf(value)}
  placeholder={textOf(schema.default) || hint}
  faults={scope.faultsAt(path)}
  oninput={(text) => onchange(text || undefined)}
/>
{#if language === "prompt" && !scope.disabled}
  <div class="row wrap">
    {#each fields.slice(0, MOST_OFFERED) as { name, type } (name)}
      <button
        class="truncate"
        title={describeType(type)}
        aria-label="Insert {name}"
        onclick={() => editor.insert(`{{ ${reference([name])} }}`)}
      >
        {name}
      </button>
    {/each}
  </div>
{/if}

<style>
  div {
    --gap: 4px;
  }
  button {
    max-width: 140px;
    padding: 3px 7px;
    border-radius: var(--radius-sm);
    background: var(--hover);
    font-size: var(--text-sm);
  }
  button:hover {
    background: var(--accent-soft);
    color: var(--accent);
  }
</style>
