<!-- @component Fits a recipe to the workspace's datasets, fields and model endpoints. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { goto } from "$app/navigation";
  import { api } from "../api/client.ts";
  import { Query } from "../api/query.svelte.ts";
  import { capitalise } from "../format.ts";
  import EndpointDialog from "../models/EndpointDialog.svelte";
  import { pathTo, session } from "../session.ts";
  import { Button, Field, FormDialog, Input, Loaded, Select } from "../ui/index.ts";
  import DatasetChoice from "./DatasetChoice.svelte";
  import type { Recipe } from "./mapping.ts";
  import Steps from "./Steps.svelte";

  let { recipe, onclose }: { recipe: Recipe; onclose: () => void } = $props();

  const workspace = session.workspace.id;
  const datasets = new Query((signal) => api("GET W/datasets", { workspace }, signal));
  const endpoints = new Query((signal) => api("GET W/models", { workspace }, signal));
  let name = $state(untrack(() => recipe.title));
  let sources = $state<Record<string, { dataset: string; fields: Record<string, string | undefined> } | undefined>>({});
  let picked = $state<Record<string, string>>({});
  let adding = $state(false);

  const able = (needs: Recipe["models"][number]["needs"]) =>
    (endpoints.data?.items ?? []).filter(({ capabilities }) => capabilities.includes(needs));
  const models = $derived(
    Object.fromEntries(recipe.models.map((slot) => [slot.name, picked[slot.name] ?? able(slot.needs)[0]?.name])),
  );
  const unmapped = $derived(
    Object.values(sources).some((source) => source && Object.values(source.fields).includes(undefined)),
  );

  async function create() {
    // What is undefined is left out of the request, and its node stays unfinished.
    const mapping = { datasets: sources, models } as object;
    const { id } = await api("POST W/recipes/:recipe", { workspace, recipe: recipe.name, name, ...mapping });
    await goto(pathTo("pipelines", id));
  }
</script>

<FormDialog
  size="md"
  title={recipe.title}
  description={recipe.description}
  action="Create pipeline"
  disabled={unmapped || !session.canEdit}
  onsubmit={create}
  {onclose}
>
  <Steps {recipe} />
  <Field label="Name"><Input required maxlength={200} bind:value={name} /></Field>
  <Loaded query={datasets}>
    {#snippet children({ items })}
      {#each recipe.datasets as slot (slot.name)}
        <DatasetChoice {slot} datasets={items} reload={datasets.reload} bind:value={sources[slot.name]} />
      {/each}
    {/snippet}
  </Loaded>
  {#each recipe.models as slot (slot.name)}
    {const options = $derived(able(slot.needs).map(({ name, model }) => ({ value: name, label: name, hint: model })))}
    <Field
      label={recipe.models.length > 1 ? `Model endpoint: ${capitalise(slot.name)}` : "Model endpoint"}
      hint={slot.description}
    >
      <div class="row">
        <Select
          {options}
          placeholder={options.length > 0 ? undefined : `None with ${slot.needs} yet: add one now or later`}
          value={models[slot.name]}
          onchange={(name) => (picked[slot.name] = name)}
        />
        {#if session.canEdit}<Button onclick={() => (adding = true)}>Add</Button>{/if}
      </div>
    </Field>
  {/each}
</FormDialog>

{#if adding}<EndpointDialog onsaved={endpoints.reload} onclose={() => (adding = false)} />{/if}
