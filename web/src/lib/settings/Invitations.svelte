<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import type { WorkspaceRole } from "#worker/auth/caller.ts";
  import { api } from "../api/client.ts";
  import { Query } from "../api/query.svelte.ts";
  import { capitalise } from "../format.ts";
  import { session } from "../session.ts";
  import { Button, Field, FormDialog, Input, Loaded, SecretDialog, Section, Select, Table, Time } from "../ui/index.ts";
  import { rolesUpTo } from "./roles.ts";

  const workspace = session.workspace.id;
  const invitations = new Query((signal) => api("GET W/invitations", { workspace }, signal));
  let draft = $state<{ role: WorkspaceRole; note: string }>();
  let link = $state<string>();

  async function invite() {
    const { url } = await api("POST W/invitations", { workspace, ...draft });
    await invitations.reload();
    link = url;
  }

  const withdraw = (invitation: string) =>
    api("DELETE W/invitations/:invitation", { workspace, invitation }).then(invitations.reload);
</script>

<Section title="Invitations" description="Each link admits one person, within seven days.">
  {#snippet actions()}
    <Button icon={Plus} variant="primary" onclick={() => (draft = { role: "editor", note: "" })}>Invite</Button>
  {/snippet}
  <Loaded query={invitations}>
    {#snippet children({ items })}
      <Table
        label="Invitations"
        columns={["For", "Role", "Expires", ""]}
        {items}
        key={({ id }) => id}
        empty="No open invitations"
      >
        {#snippet row({ id, note, role, expiresAt })}
          <td class="main truncate">{note || "Anyone with the link"}</td>
          <td>{capitalise(role)}</td>
          <td class="muted"><Time at={expiresAt} /></td>
          <td><Button size="sm" onclick={() => withdraw(id)}>Withdraw</Button></td>
        {/snippet}
      </Table>
    {/snippet}
  </Loaded>
</Section>

{#if draft}
  <FormDialog title="Invite someone" action="Make link" onsubmit={invite} onclose={() => (draft = undefined)}>
    <Field label="For" optional hint="A note to tell the links apart.">
      <Input maxlength={200} bind:value={draft.note} />
    </Field>
    <Field label="Role"><Select options={rolesUpTo("owner")} bind:value={draft.role} /></Field>
  </FormDialog>
{:else if link}
  <SecretDialog
    title="Send this link"
    description="Whoever opens it first joins the workspace. It is shown only now."
    values={{ "Invitation link": link }}
    onclose={() => (link = undefined)}
  />
{/if}
