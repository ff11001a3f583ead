<script lang="ts">
  import { api } from "../api/client.ts";
  import { money } from "../format.ts";
  import { Field, FormDialog, Input, Time } from "../ui/index.ts";
  import CronField from "./CronField.svelte";
  import RunSettings from "./RunSettings.svelte";
  import TriggerCard from "./TriggerCard.svelte";
  import TriggerSection from "./TriggerSection.svelte";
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

<TriggerSection kind="Schedule" description="Start a run at set times." onadd={add}>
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
</TriggerSection>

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
