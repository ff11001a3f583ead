<script lang="ts">
  import { api } from "../api/client.ts";
  import { CheckList, Field, FormDialog, Input, SecretDialog } from "../ui/index.ts";
  import { announce } from "./attempts.ts";
  import RotateDialog from "./RotateDialog.svelte";
  import TriggerCard from "./TriggerCard.svelte";
  import TriggerSection from "./TriggerSection.svelte";
  import type { PartProps, RunNotice } from "./types.ts";

  let { at, triggers, reload }: PartProps = $props();

  type Draft = Pick<RunNotice, "url" | "on"> & { id?: string };

  const STATUSES: RunNotice["on"] = ["succeeded", "partial", "failed", "paused", "cancelled"];
  let draft = $state<Draft>();
  let secret = $state<string>();
  let rotating = $state<string>();

  const update = (notice: string, changes: Partial<RunNotice>) =>
    api("PATCH W/pipelines/:pipeline/notices/:notice", { ...at, notice, ...changes }).then(reload);

  async function save({ id, url, on }: Draft) {
    if (id) return update(id, { on });
    ({ secret } = await api("POST W/pipelines/:pipeline/notices", { ...at, url, on }));
    await reload();
  }

  const test = (notice: string) =>
    api("POST W/pipelines/:pipeline/notices/:notice/test", { ...at, notice })
      .then(announce)
      .then(reload);
</script>

<TriggerSection
  kind="Notice"
  description="Tell another system when a run ends or pauses."
  onadd={() => (draft = { url: "", on: STATUSES })}
>
  {#each triggers.notices as notice (notice.id)}
    <TriggerCard
      {...notice}
      name={new URL(notice.url).host}
      items={[
        { label: "Send a test", onselect: () => test(notice.id) },
        { label: "Edit", onselect: () => (draft = { ...notice }) },
        { label: "Rotate secret", onselect: () => (rotating = notice.id) },
      ]}
      ontoggle={(enabled) => update(notice.id, { enabled })}
      ondelete={() => api("DELETE W/pipelines/:pipeline/notices/:notice", { ...at, notice: notice.id }).then(reload)}
    >
      <code>{notice.url}</code>
      <p class="small muted">Tells of: {notice.on.join(", ")}</p>
    </TriggerCard>
  {/each}
</TriggerSection>

{#if draft}
  <FormDialog
    title={draft.id ? "Edit notice" : "New notice"}
    description="A signed message with the run's status, its counts and links to its rows."
    action={draft.id ? "Save" : "Create notice"}
    disabled={draft.on.length === 0}
    onsubmit={() => save(draft!)}
    onclose={() => (draft = undefined)}
  >
    <Field label="URL">
      <Input
        type="url"
        required
        placeholder="https://example.com/sluice"
        disabled={Boolean(draft.id)}
        bind:value={draft.url}
      />
    </Field>
    <CheckList label="Statuses to tell of" options={STATUSES} bind:value={draft.on} />
  </FormDialog>
{:else if secret}
  <SecretDialog
    title="Copy the secret"
    description="It is shown only now. The receiver checks each message with it, as Standard Webhooks describes."
    values={{ Secret: secret }}
    onclose={() => (secret = undefined)}
  />
{:else if rotating}
  <RotateDialog
    rotate={(graceHours) =>
      api("POST W/pipelines/:pipeline/notices/:notice/rotate", { ...at, notice: rotating!, graceHours }).finally(
        reload,
      )}
    onclose={() => (rotating = undefined)}
  />
{/if}
