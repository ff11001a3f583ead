<script lang="ts">
  import Download from "@lucide/svelte/icons/download";
  import { goto } from "$app/navigation";
  import { api, urlOf } from "#lib/api/client.ts";
  import { session } from "#lib/session.ts";
  import NameForm from "#lib/settings/NameForm.svelte";
  import { Button, CodeBlock, confirm, Section } from "#lib/ui/index.ts";

  const { id: workspace, name } = $derived(session.workspace);

  const leave = () =>
    confirm({
      title: `Leave “${name}”?`,
      message: "Your keys and agent connections here stop working. You will need an invitation to come back.",
      action: "Leave",
      danger: true,
      run: () => api("POST W/leave", { workspace }).then(() => goto("/")),
    });

  const remove = () =>
    confirm({
      title: `Delete “${name}”?`,
      message:
        "Every pipeline, run, dataset, model endpoint and key in it is deleted for all its members. This cannot be undone.",
      action: "Delete workspace",
      danger: true,
      typed: name,
      run: () => api("DELETE W", { workspace, confirm: name }).then(() => goto("/")),
    });
</script>

<Section title="Workspace name">
  <NameForm {name} disabled={!session.isOwner} save={(name) => api("PATCH W", { workspace, name })} />
</Section>
<Section title="Workspace id" description="The API and the command line know the workspace by this.">
  <CodeBlock label="workspace id" text={workspace} />
</Section>
<div class="card rules">
  {#if session.isOwner}
    <Section
      title="Export"
      description="A zip of the workspace's pipelines, datasets and settings. It holds no keys or secrets."
    >
      {#snippet actions()}<Button icon={Download} download href={urlOf("GET W/export", { workspace })}>
          Export
        </Button>{/snippet}
    </Section>
  {/if}
  <Section title="Leave" description="End your own membership. What you made stays.">
    {#snippet actions()}<Button variant="danger" onclick={() => void leave()}>Leave workspace</Button>{/snippet}
  </Section>
  {#if session.isOwner}
    <Section title="Delete" description="Delete the workspace and everything in it, for good.">
      {#snippet actions()}<Button variant="danger" onclick={() => void remove()}>Delete workspace</Button>{/snippet}
    </Section>
  {/if}
</div>

<style>
  .rules > :global(section) {
    padding: 14px;
  }
  .rules > :global(section + section) {
    border-top: 1px solid var(--border);
  }
</style>
