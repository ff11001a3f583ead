<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import { refreshAll } from "$app/navigation";
  import { api, type Item } from "#lib/api/client.ts";
  import { Query } from "#lib/api/query.svelte.ts";
  import { capitalise } from "#lib/format.ts";
  import { session } from "#lib/session.ts";
  import Invitations from "#lib/settings/Invitations.svelte";
  import { rolesUpTo } from "#lib/settings/roles.ts";
  import Initial from "#lib/shell/Initial.svelte";
  import { Badge, Button, confirm, Loaded, Menu, Section, Table, Time } from "#lib/ui/index.ts";

  type Member = Item<"GET W/members">;

  const workspace = session.workspace.id;
  const members = new Query((signal) => api("GET W/members", { workspace }, signal));

  async function setRole({ id, name }: Member, role: Member["role"]) {
    const run = () =>
      api("PATCH W/members/:member", { workspace, member: id, role }).then(members.reload).then(refreshAll);
    if (id !== session.user.id || role === "owner") return run();
    const message = `Only another owner can make ${name} an owner again.`;
    await confirm({ title: "Stop being an owner?", message, action: "Change my role", danger: true, run });
  }

  const remove = ({ id: member, name }: Member) =>
    confirm({
      title: `Remove ${name}?`,
      message: "They lose access at once, and so do their keys and agent connections.",
      action: "Remove",
      danger: true,
      run: () => api("DELETE W/members/:member", { workspace, member }).then(members.reload),
    });
</script>

<Section
  title="Members"
  description="Viewers read and download. Editors also edit and run pipelines. Owners also manage members and spend."
>
  <Loaded query={members}>
    {#snippet children({ items })}
      <Table label="Members" columns={["Name", "Joined", "Role"]} {items} key={({ id }) => id} empty="No members">
        {#snippet row(member)}
          <td class="main">
            <div class="row" style:--gap="12px">
              <Initial name={member.name} />
              <span class="truncate">{member.name} <span class="muted">· {member.email}</span></span>
              {#if member.id === session.user.id}<Badge>You</Badge>{/if}
            </div>
          </td>
          <td class="muted"><Time at={member.joinedAt} /></td>
          <td>
            {#if session.isOwner}
              <Menu
                items={[
                  ...rolesUpTo("owner").map(({ value, label }) => ({
                    label,
                    checked: value === member.role,
                    onselect: () => setRole(member, value),
                  })),
                  "separator",
                  member.id !== session.user.id && { label: "Remove", danger: true, onselect: () => remove(member) },
                ]}
              >
                {#snippet trigger(props)}
                  <Button {...props} size="sm" aria-label="{capitalise(member.role)}: role of {member.name}">
                    {capitalise(member.role)}<ChevronDown size={12} />
                  </Button>
                {/snippet}
              </Menu>
            {:else}{capitalise(member.role)}{/if}
          </td>
        {/snippet}
      </Table>
    {/snippet}
  </Loaded>
</Section>
{#if session.isOwner}<Invitations />{/if}
