<script lang="ts">
  import { api } from "#lib/api/client.ts";
  import { Query } from "#lib/api/query.svelte.ts";
  import { capitalise } from "#lib/format.ts";
  import { session } from "#lib/session.ts";
  import Author from "#lib/shell/Author.svelte";
  import { Button, Loaded, Section, Table, Time } from "#lib/ui/index.ts";

  const PAGE = 100;

  const page = (before?: number) => api("GET W/audit", { workspace: session.workspace.id, before, limit: PAGE });
  const log = new Query(() => page());
  let ended = $state(false);

  async function more() {
    const shown = log.data?.items ?? [];
    const { items } = await page(shown.at(-1)?.id);
    log.data = { items: [...shown, ...items] };
    ended = items.length < PAGE;
  }
</script>

<Section title="Audit log" description="Who did what, newest first. Edits to a pipeline are in its history.">
  <Loaded query={log}>
    {#snippet children({ items })}
      <Table
        label="Audit log"
        columns={["What", "Who", "When"]}
        {items}
        key={({ id }) => id}
        empty="Nothing has happened yet"
      >
        {#snippet row({ action, detail, author, at })}
          <td class="main">
            <div class="detail">{detail}</div>
            <div class="small muted">{capitalise(action.replaceAll("_", " "))}</div>
          </td>
          <td class="muted"><Author {author} /></td>
          <td class="muted"><Time {at} /></td>
        {/snippet}
      </Table>
      {#if items.length >= PAGE && !ended}<Button onclick={more}>Show older</Button>{/if}
    {/snippet}
  </Loaded>
</Section>

<style>
  .detail {
    overflow-wrap: anywhere;
    white-space: normal;
  }
</style>
