<script lang="ts">
  import { api } from "../api/client.ts";
  import { money } from "../format.ts";
  import { Checkbox, CodeBlock, Field, FormDialog, Input, SecretDialog, Select } from "../ui/index.ts";
  import RotateDialog from "./RotateDialog.svelte";
  import RunSettings from "./RunSettings.svelte";
  import TriggerCard from "./TriggerCard.svelte";
  import TriggerSection from "./TriggerSection.svelte";
  import type { PartProps, Webhook } from "./types.ts";

  let { at, triggers, reload }: PartProps = $props();

  type Draft = Pick<Webhook, "name" | "dataset" | "bearer" | "refresh" | "budget" | "perMinute"> & { id?: string };

  /** No dataset can have this name. */
  const NONE = "-";
  let draft = $state<Draft>();
  let made = $state<Webhook & { secret: string }>();
  let rotating = $state<string>();

  const add = () =>
    (draft = {
      name: "Webhook",
      dataset: triggers.datasets[0] ?? null,
      bearer: false,
      refresh: false,
      budget: 5,
      perMinute: 600,
    });

  const update = (webhook: string, changes: Partial<Webhook>) =>
    api("PATCH W/pipelines/:pipeline/webhooks/:webhook", { ...at, webhook, ...changes }).then(reload);

  async function save({ id, name, dataset, bearer, refresh, budget, perMinute }: Draft) {
    const settings = { name, dataset, bearer, refresh, budget, perMinute };
    if (id) return update(id, settings);
    made = await api("POST W/pipelines/:pipeline/webhooks", { ...at, ...settings });
    await reload();
  }

  const example = ({ url, secret, dataset }: Webhook & { secret: string }) =>
    `curl ${url} \\\n  -H "Authorization: Bearer ${secret}" \\\n  --json '${dataset ? '{"rows": []}' : "{}"}'`;
</script>

<TriggerSection
  kind="Webhook"
  description="Start a run from another system, on rows or a file that it posts."
  onadd={add}
>
  {#each triggers.webhooks as webhook (webhook.id)}
    <TriggerCard
      {...webhook}
      items={[
        { label: "Edit", onselect: () => (draft = { ...webhook }) },
        { label: "Rotate secret", onselect: () => (rotating = webhook.id) },
      ]}
      ontoggle={(enabled) => update(webhook.id, { enabled })}
      ondelete={() =>
        api("DELETE W/pipelines/:pipeline/webhooks/:webhook", { ...at, webhook: webhook.id }).then(reload)}
    >
      <CodeBlock label="webhook URL" text={webhook.url} />
      <p class="small muted">
        {#if webhook.dataset}Rows stand in for <code>{webhook.dataset}</code>{:else}Takes no rows{/if}
        · {webhook.bearer ? "signed or bearer" : "signed"} · up to {money(webhook.budget)} a run
      </p>
      {#if webhook.dataset}
        <p class="small muted">
          Post <code>{'{"rows": […]}'}</code>, or a file with <code>?filename=rows.csv</code> after the URL.
        </p>
      {/if}
    </TriggerCard>
  {/each}
</TriggerSection>

{#if draft}
  <FormDialog
    title={draft.id ? "Edit webhook" : "New webhook"}
    action={draft.id ? "Save" : "Create webhook"}
    onsubmit={() => save(draft!)}
    onclose={() => (draft = undefined)}
  >
    <Field label="Name"><Input required maxlength={100} bind:value={draft.name} /></Field>
    <Field label="Posted rows stand in for" hint="In that run only. The stored dataset is not changed.">
      <Select
        options={[...triggers.datasets, { value: NONE, label: "Nothing: it only starts a run" }]}
        value={draft.dataset ?? NONE}
        onchange={(name) => (draft!.dataset = name === NONE ? null : name)}
      />
    </Field>
    <Field label="Most runs a minute">
      <Input type="number" required min={1} max={6000} bind:value={draft.perMinute} />
    </Field>
    <RunSettings bind:budget={draft.budget} bind:refresh={draft.refresh} />
    <Checkbox label="Also accept the secret as a bearer token" bind:checked={draft.bearer} />
  </FormDialog>
{:else if made}
  <SecretDialog
    title="Copy the secret"
    description="It is shown only now. The sender signs each request with it, as Standard Webhooks describes."
    values={{ URL: made.url, Secret: made.secret, ...(made.bearer && { Example: example(made) }) }}
    onclose={() => (made = undefined)}
  />
{:else if rotating}
  <RotateDialog
    rotate={(graceHours) =>
      api("POST W/pipelines/:pipeline/webhooks/:webhook/rotate", { ...at, webhook: rotating!, graceHours }).finally(
        reload,
      )}
    onclose={() => (rotating = undefined)}
  />
{/if}
