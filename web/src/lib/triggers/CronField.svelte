<!-- @component A cron pattern and its time zone, with what they mean. -->
<script lang="ts">
  import { api, messageOf } from "../api/client.ts";
  import { Query } from "../api/query.svelte.ts";
  import { session } from "../session.ts";
  import { Button, Field, Input, Notice, Prose } from "../ui/index.ts";

  let { cron = $bindable(), timeZone = $bindable() }: { cron: string; timeZone: string } = $props();

  const COMMON = {
    Hourly: "0 * * * *",
    Nightly: "0 3 * * *",
    Weekdays: "0 9 * * MON-FRI",
    Weekly: "0 3 * * MON",
    Monthly: "0 3 1 * *",
  };
  const zones = $props.id();

  const meaning = new Query(
    async (signal) => {
      const when = { cron, timeZone };
      const { description, times } = await api(
        "GET W/schedule-times",
        { workspace: session.workspace.id, ...when },
        signal,
      );
      const format = new Intl.DateTimeFormat("en", {
        timeZone: when.timeZone,
        weekday: "short",
        month: "short",
        day: "numeric",
        hour: "numeric",
        minute: "2-digit",
      });
      return { description, next: times.slice(0, 3).map((time) => format.format(time)) };
    },
    { keep: true },
  );
</script>

<div class="columns">
  <Field label="Cron pattern"><Input class="mono" required spellcheck={false} bind:value={cron} /></Field>
  <Field label="Time zone"><Input required list={zones} bind:value={timeZone} /></Field>
</div>
<datalist id={zones}>
  {#each Intl.supportedValuesOf("timeZone") as zone (zone)}<option value={zone}></option>{/each}
</datalist>
<div class="row wrap" style:--gap="6px">
  {#each Object.entries(COMMON) as [name, pattern] (name)}
    <Button size="sm" aria-pressed={cron === pattern} onclick={() => (cron = pattern)}>{name}</Button>
  {/each}
</div>
{#if meaning.error}
  <Notice tone="warning"><Prose text={messageOf(meaning.error)} /></Notice>
{:else if meaning.data}
  <Notice>
    {meaning.data.description}
    <p class="small muted">Next: {meaning.data.next.join(" · ")}</p>
  </Notice>
{/if}
