<!-- @component The keys or agent connections that reach a workspace. -->
<script lang="ts">
  import { capitalise, money } from "../format.ts";
  import type { Item } from "../api/client.ts";
  import { Button, confirm, Table, Time } from "../ui/index.ts";

  type Grant = Item<"GET W/keys"> | Item<"GET W/connections">;

  interface Props {
    label: string;
    items: Grant[];
    empty: string;
    revoke: (id: string) => Promise<unknown>;
  }

  let { revoke, ...table }: Props = $props();

  const ask = ({ id, name }: Grant) =>
    confirm({
      title: `Revoke “${name}”?`,
      message: "Whatever uses it loses access at once.",
      action: "Revoke",
      danger: true,
      run: () => revoke(id),
    });
</script>

<Table {...table} columns={["Name", "Role", ">Run ceiling", "Made by", "Last used", ""]} key={({ id }) => id}>
  {#snippet row(grant)}
    <td class="main truncate">
      {grant.name} <code class="muted">{"prefix" in grant ? `${grant.prefix}…` : grant.host}</code>
    </td>
    <td>{capitalise(grant.role)}</td>
    <td class="end">{money(grant.ceiling)}</td>
    <td class="muted"><div class="short truncate">{grant.createdBy}</div></td>
    <td class="muted">
      {#if grant.usedAt}<Time at={grant.usedAt} />{:else}Never{/if}
    </td>
    <td><Button size="sm" aria-label="Revoke {grant.name}" onclick={() => void ask(grant)}>Revoke</Button></td>
  {/snippet}
</Table>
