<script lang="ts">
  import { api } from "../api/client.ts";
  import { Query } from "../api/query.svelte.ts";
  import { capitalise, dateTime } from "../format.ts";
  import { pathTo, session } from "../session.ts";
  import { Badge, Button, Loaded, Section, Time } from "../ui/index.ts";
  import { announce, describeAttempt } from "./attempts.ts";
  import type { PartProps } from "./types.ts";

  let { at, triggers }: PartProps = $props();

  const TONES = { pending: "warning", delivered: "success", failed: "danger" } as const;
  const hosts = $derived(new Map(triggers.notices.map(({ id, url }) => [id, new URL(url).host])));
  const log = new Query(
    (signal) => {
      // The log loads again whenever the panel does.
      void triggers;
      return api("GET W/pipelines/:pipeline/deliveries", at, signal);
    },
    { keep: true },
  );

  const resend = (delivery: string) =>
    api("POST W/pipelines/:pipeline/deliveries/:delivery/resend", { ...at, delivery })
      .then(announce)
      .then(log.reload);
</script>

<Section title="Delivery log">
  <Loaded query={log}>
    {#snippet children({ items })}
      <div class="card">
        {#each items as { id, notice, type, state, run, attempts, createdAt, nextAt } (id)}
          <details>
            <summary class="row">
              <code class="grow truncate">{type}</code>
              <span class="small muted"><Time at={createdAt} /></span>
              <Badge tone={TONES[state]}>{capitalise(state)}</Badge>
            </summary>
            <div class="attempts small">
              <p class="muted">
                To {hosts.get(notice)}{#if nextAt}. Next try <Time at={nextAt} />{/if}.
              </p>
              {#each attempts as attempt, index (index)}
                <p><span class="muted">{dateTime(attempt.at)}</span> {describeAttempt(attempt)}</p>
              {/each}
              <div class="row">
                {#if session.canEdit}<Button size="sm" onclick={() => resend(id)}>Send again</Button>{/if}
                {#if run}<Button size="sm" href={pathTo("runs", run)}>Open run</Button>{/if}
              </div>
            </div>
          </details>
        {:else}
          <p class="none muted">Nothing has been sent yet</p>
        {/each}
      </div>
    {/snippet}
  </Loaded>
</Section>

<style>
  details + details {
    border-top: 1px solid var(--border);
  }
  summary,
  .none {
    padding: 9px 12px;
  }
  summary {
    cursor: pointer;
  }
  .attempts {
    display: grid;
    gap: 6px;
    padding: 0 12px 12px;
    overflow-wrap: anywhere;
  }
</style>
