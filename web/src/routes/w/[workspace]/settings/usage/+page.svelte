<script lang="ts">
  import { api } from "#lib/api/client.ts";
  import { Query } from "#lib/api/query.svelte.ts";
  import { bytes, count } from "#lib/format.ts";
  import { session } from "#lib/session.ts";
  import Spend from "#lib/settings/Spend.svelte";
  import { Button, Field, FormDialog, Loaded, MoneyInput, Progress, Section, Select, Stat } from "#lib/ui/index.ts";

  const workspace = session.workspace.id;
  const now = new Date();
  const months = Array.from({ length: 12 }, (_, back) => {
    const first = new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() - back));
    const label = first.toLocaleDateString("en", { month: "long", year: "numeric", timeZone: "UTC" });
    return { value: first.toISOString().slice(0, 7), label };
  });
  let month = $state(months[0]?.value);
  let draft = $state<{ cap: number }>();

  const usage = new Query((signal) => api("GET W/usage", { workspace, month }, signal), { keep: true });
  const quotas = new Query((signal) => api("GET W/quotas", { workspace }, signal));

  const saveCap = () => api("PUT W/usage/cap", { workspace, ...draft! }).then(usage.reload);
</script>

<Section title="Model spend" description="Runs, previews, chat and triggers all count towards the cap.">
  {#snippet actions()}
    <div style:width="160px"><Select label="Month" options={months} bind:value={month} /></div>
    {#if session.isOwner}<Button disabled={!usage.data} onclick={() => (draft = { cap: usage.data!.cap })}>
        Change cap
      </Button>{/if}
  {/snippet}
  <Loaded query={usage}>{#snippet children(usage)}<Spend {usage} />{/snippet}</Loaded>
</Section>
<Section title="Quotas" description="Set by whoever runs this server.">
  <Loaded query={quotas}>
    {#snippet children({ storage, runs })}
      <div class="stats card">
        <Stat label="Storage" value={bytes(storage.used)} note="of {bytes(storage.limit)}, in datasets and runs">
          <Progress label="Share of the storage quota" value={storage.used / storage.limit} />
        </Stat>
        <Stat
          label="Runs at once"
          value={count(runs.used)}
          note="of {count(runs.limit)}, with {count(runs.waiting)} waiting"
        >
          <Progress label="Share of the run quota" value={runs.used / runs.limit} />
        </Stat>
      </div>
    {/snippet}
  </Loaded>
</Section>

{#if draft}
  <FormDialog
    title="Change the monthly cap"
    description="Model calls stop there until the month ends, in UTC, or the cap is raised."
    action="Save"
    onsubmit={saveCap}
    onclose={() => (draft = undefined)}
  >
    <Field label="Monthly cap"><MoneyInput required bind:value={draft.cap} /></Field>
  </FormDialog>
{/if}
