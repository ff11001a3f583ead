<!-- @component Builds the JSON Schema of one output field. -->
<script lang="ts">
  import Checkbox from "#lib/ui/Checkbox.svelte";
  import Select from "#lib/ui/Select.svelte";
  import { isObject } from "#worker/fields/values.ts";
  import { KINDS, readDeclared, writeDeclared, type Declaration } from "./declared.ts";
  import JsonControl from "./JsonControl.svelte";
  import ObjectControl from "./ObjectControl.svelte";
  import { useScope, type ControlProps } from "./scope.ts";

  let { schema: given, value, onchange, path, label }: ControlProps = $props();

  const scope = useScope();
  const OPTIONS = [
    ...Object.entries(KINDS).map(([kind, { label: name }]) => ({ value: kind, label: name })),
    { value: "json", label: "JSON Schema" },
  ];

  let raw = $state(false);

  const { bare } = $derived(given);

  const declared = $derived(readDeclared(value));
  const kind = $derived(raw ? "json" : (declared.kind ?? "json"));

  const change = (changes: Partial<Declaration>) => onchange(writeDeclared({ ...declared, ...changes }));

  function choose(chosen: string) {
    const { description } = declared.schema;
    raw = chosen === "json";
    if (!raw) change({ schema: { ...KINDS[chosen]?.start, ...(description !== undefined && { description }) } });
  }
</script>

<div class="entries">
  <div class="row wrap small">
    <div class="kind">
      <Select label="{label} type" options={OPTIONS} disabled={scope.disabled} bind:value={() => kind, choose} />
    </div>
    {#if kind !== "json" && (!bare || declared.optional)}
      <Checkbox
        label="May be null"
        disabled={scope.disabled}
        bind:checked={() => declared.optional, (optional) => change({ optional })}
      />
    {/if}
  </div>
  {#if kind === "json"}
    <JsonControl schema={{}} {value} {onchange} {path} {label} />
  {:else}
    {#key kind}
      <ObjectControl
        schema={{ properties: { ...(!bare && { description: { type: "string" } }), ...KINDS[kind]?.keywords } }}
        value={declared.schema}
        {path}
        {label}
        onchange={(schema) => isObject(schema) && change({ schema })}
      />
    {/key}
  {/if}
</div>

<style>
  .kind {
    flex: 1 0 110px;
  }
</style>
