<script lang="ts">
  import { untrack } from "svelte";
  import { api } from "../api/client.ts";
  import { session } from "../session.ts";
  import { Button, Checkbox, CheckList, Field, FormDialog, Input, MoneyInput, toast } from "../ui/index.ts";
  import { draftFrom, draftOf, type Endpoint, type Preset } from "./draft.ts";

  interface Props {
    endpoint?: Endpoint;
    presets: Preset[];
    taken: string[];
    onsaved: (name: string) => unknown;
    onclose: () => void;
  }

  let { endpoint, presets, taken, onsaved, onclose }: Props = $props();

  const workspace = session.workspace.id;
  const models = $props.id();
  /** What is stored under this name, which a failed test leaves in place. */
  let saved = $state.raw(untrack(() => endpoint));
  let draft = $state(untrack(() => (endpoint ? draftOf(endpoint) : draftFrom(presets[0]!, taken))));

  let dropKey = $state(false);

  const preset = $derived(presets.find(({ baseUrl }) => baseUrl === draft.baseUrl));
  const knownPrice = $derived(
    presets.flatMap(({ models }) => models).find(({ model }) => model === draft.model)?.price,
  );
  const keepsKey = $derived(saved?.hasKey && saved.baseUrl === draft.baseUrl);
  const clash = $derived(!saved && taken.includes(draft.name.trim()));
  const priced = $derived(draft.input !== null || draft.output !== null);

  const other = () =>
    (draft = draftFrom(
      {
        ...presets[0]!,
        label: "model",
        provider: "openai-compatible",
        baseUrl: "",
        capabilities: ["text"],
        models: [],
      },
      taken,
    ));

  async function save() {
    const { input, output, apiKey, timeoutSeconds, ...settings } = draft;
    const name = draft.name.trim();
    const unchanged = saved && input === draftOf(saved).input && output === draftOf(saved).output;
    const price = input === null || output === null ? null : { input, output };
    saved = await api("PUT W/models/:name", {
      ...settings,
      workspace,
      name,
      apiKey: apiKey.trim() || (dropKey ? null : undefined),
      timeoutSeconds: timeoutSeconds ?? undefined,
      price: unchanged || (!saved && !price) ? undefined : price,
    });
    await onsaved(name);
    const { ok, message } = await api("POST W/models/:name/test", { workspace, name });
    if (!ok) throw new Error(`The endpoint is saved, but its test failed. ${message}`);
    toast.success(`${name} is saved, and answers.`);
  }
</script>

<FormDialog
  size="md"
  title={endpoint ? `Edit ${endpoint.name}` : "Add a model endpoint"}
  action="Save and test"
  dismiss={saved === endpoint ? "Cancel" : "Close"}
  disabled={clash}
  onsubmit={save}
  {onclose}
>
  {#if !saved}
    <div class="row wrap" role="group" aria-label="Provider" style:--gap="4px">
      {#each presets as each (each.label)}
        <Button size="sm" aria-pressed={each === preset} onclick={() => (draft = draftFrom(each, taken))}>
          {each.label}
        </Button>
      {/each}
      <Button size="sm" aria-pressed={!preset} onclick={other}>Other</Button>
    </div>
  {/if}
  <div class="columns">
    <Field
      label="Name"
      hint="Nodes refer to it by this."
      error={clash ? "There is an endpoint of this name." : undefined}
    >
      <Input required disabled={Boolean(saved)} bind:value={draft.name} />
    </Field>
    <Field label="Model" hint="As the provider names it.">
      <Input required list={models} spellcheck={false} bind:value={draft.model} />
    </Field>
  </div>
  <datalist id={models}>
    {#each preset?.models ?? [] as { model } (model)}<option value={model}></option>{/each}
  </datalist>
  <Field
    label="Base URL"
    hint={preset || draft.provider === "anthropic" ? undefined : "Any server with an OpenAI-compatible API."}
  >
    <Input type="url" required placeholder="https://example.com/v1" bind:value={draft.baseUrl} />
  </Field>
  <Field
    label="API key"
    optional={!preset?.needsKey}
    hint={saved?.hasKey && !keepsKey ? "A new URL clears the stored key." : "Stored encrypted, and never shown again."}
  >
    <Input
      type="password"
      autocomplete="new-password"
      required={preset?.needsKey && !keepsKey}
      placeholder={keepsKey ? "Unchanged" : ""}
      bind:value={draft.apiKey}
    />
  </Field>
  {#if keepsKey && !preset?.needsKey}<Checkbox label="Remove the stored key" bind:checked={dropKey} />{/if}
  <CheckList
    label="Capabilities"
    options={draft.provider === "anthropic" ? ["text", "vision", "batch"] : ["text", "vision", "embeddings"]}
    bind:value={draft.capabilities}
  />
  <div class="columns">
    {#each ["input", "output"] as const as side (side)}
      <Field label="Price for 1M {side} tokens" hint={session.isOwner ? undefined : "Only an owner sets prices."}>
        <MoneyInput
          required={priced}
          disabled={!session.isOwner}
          placeholder={String(knownPrice?.[side] ?? "Unknown")}
          bind:value={draft[side]}
        />
      </Field>
    {/each}
  </div>
  <div class="columns">
    <Field label="Most calls at once">
      <Input type="number" min={1} placeholder="Found by itself" bind:value={draft.maxConcurrency} />
    </Field>
    <Field label="Time-out in seconds">
      <Input type="number" min={1} placeholder="600" bind:value={draft.timeoutSeconds} />
    </Field>
  </div>
</FormDialog>
