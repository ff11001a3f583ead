<!-- @component Chooses a dataset or a model endpoint, or adds one. -->
<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import { plural } from "#lib/format.ts";

  import Button from "#lib/ui/Button.svelte";
  import Select from "#lib/ui/Select.svelte";
  import { useEditor } from "../state/editor.svelte.ts";
  import { textOf } from "./schema.ts";
  import { useScope, type ControlProps } from "./scope.ts";

  let { schema, value, onchange, label }: ControlProps = $props();

  const { catalog } = useEditor();
  const scope = useScope();
  let adding = $state(false);

  const isModel = $derived(schema.role === "model");
  const needs = $derived(schema.needs ?? "text");
  const options = $derived(
    isModel
      ? (catalog.endpoints ?? []).map(({ name, model, capabilities }) => {
          const disabled = !capabilities.includes(needs);
          return { value: name, label: name, hint: disabled ? `No ${needs}` : model, disabled };
        })
      : catalog.datasets.map(({ name, rows }) => ({ value: name, label: name, hint: plural(rows, "row") })),
  );

  async function added(name: string) {
    await catalog.refresh();
    onchange(name);
  }
</script>

<div class="row">
  <Select {label} {options} disabled={scope.disabled} bind:value={() => textOf(value), onchange} />
  {#if !scope.disabled}
    <Button icon={Plus} label={isModel ? "Add a model endpoint" : "Upload a dataset"} onclick={() => (adding = true)} />
  {/if}
</div>

{#if adding && isModel}
  {#await import("#lib/models/EndpointDialog.svelte") then { default: EndpointDialog }}
    <EndpointDialog onclose={() => (adding = false)} onsaved={added} />
  {/await}
{:else if adding}
  {#await import("#lib/datasets/UploadDialog.svelte") then { default: UploadDialog }}
    <UploadDialog onclose={() => (adding = false)} ondone={added} />
  {/await}
{/if}
