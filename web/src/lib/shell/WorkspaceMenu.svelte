<script lang="ts">
  import ChevronsUpDown from "@lucide/svelte/icons/chevrons-up-down";
  import Plus from "@lucide/svelte/icons/plus";
  import { createWorkspace, session } from "../session.ts";
  import { Menu, NameDialog } from "../ui/index.ts";
  import Initial from "./Initial.svelte";

  let creating = $state(false);
</script>

<Menu
  align="start"
  items={[
    ...session.workspaces.map(({ id, name, role }) => ({
      label: name,
      hint: role,
      href: `/w/${id}`,
      checked: id === session.workspace.id,
    })),
    "separator",
    { label: "New workspace", icon: Plus, onselect: () => (creating = true) },
  ]}
>
  {#snippet trigger(props)}
    <button {...props} class="entry" aria-label="Switch workspace: {session.workspace.name}">
      <Initial name={session.workspace.name} square />
      <span class="label row grow">
        <strong class="grow truncate">{session.workspace.name}</strong><ChevronsUpDown size={13} />
      </span>
    </button>
  {/snippet}
</Menu>

{#if creating}
  <NameDialog
    title="New workspace"
    description="A workspace has its own pipelines, datasets, model endpoints and members."
    action="Create"
    onsubmit={createWorkspace}
    onclose={() => (creating = false)}
  />
{/if}

<style>
  button {
    margin-bottom: 10px;
  }
  strong {
    color: var(--text);
  }
</style>
