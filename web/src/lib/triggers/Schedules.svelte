<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import { api } from "../api/client.ts";
  import { money } from "../format.ts";
  import { session } from "../session.ts";
  import { Button, Field, FormDialog, Input, Section, Time } from "../ui/index.ts";
  import CronField from "./CronField.svelte";
  import RunSettings from "./RunSettings.svelte";
  import TriggerCard from "./TriggerCard.svelte";
  import type { PartProps, Schedule } from "./types.ts";

  let { at, triggers, reload }: PartProps = $props();

  type Draft = Pick<Schedule, "name" | "cron" | "timeZone" | "refresh" | "budget"> & { id?: string };

  let draft = $state<Draft>();

  function add() {
    const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
    draft = { name: "Schedule", cron: "0 3 * * *", timeZone, refresh: false, budget: 5 };
  }

  const update = (schedule: string, changes: Partial<Schedule>) =>
    api("PATCH W/pipelines/:pipeline/schedules/:schedule", { ...at, schedule, ...changes }).then(reload);

  function save({ id, name, cron, timeZone, refresh, budget }: Draft) {
    const settings = { name, cron, timeZone, refresh, budget };
    return id ? update(id, settings) : api("POST W/pipelines/:pipeline/schedules", { ...at, ...settings }).then(reload);
  }
</script>

<Section title="Schedules" description="Start a run at set times.">
  {#snippet actions()}
    {#if session.canEdit}<Button size="sm" icon={Plus} aria-label="Add schedule" onclick={add}>Add</Button>{/if}
  {/snippet}
  {#each triggers.schedules as schedule (schedule.id)}
    <TriggerCard
      {...schedule}
      items={[{ label: "Edit", onselect: () => (draft = { ...schedule }) }]}
      ontoggle={(enabled) => update(schedule.id, { enabled })}
      ondelete={() =>
        api("DELETE W/pipelines/:pipeline/schedules/:schedule", { ...at, schedule: schedule.id }).then(reload)}
    >
      <p>{schedule.description} <span class="muted">({schedule.timeZone})</span></p>
      <p class="small muted">
        {#if schedule.nextAt}Next <Time at={schedule.nextAt} />{:else}Off{/if} · up to {money(schedule.budget)} a run
      </p>
    </TriggerCard>
  {/each}
</Section>

{#if draft}
  <FormDialog
    size="md"
    title={draft.id ? "Edit schedule" : "New schedule"}
    action={draft.id ? "Save" : "Create schedule"}
    onsubmit={() => save(draft!)}
    onclose={() => (draft = undefined)}
  >
    <Field label="Name"><Input required maxlength={100} bind:value={draft.name} /></Field>
    <CronField bind:cron={draft.cron} bind:timeZone={draft.timeZone} />
    <RunSettings bind:budget={draft.budget} bind:refresh={draft.refresh} />
  </FormDialog>
{/if}
