<script lang="ts">
  import { api } from "#lib/api/client.ts";
  import Button from "#lib/ui/Button.svelte";
  import { useEditor } from "../state/editor.svelte.ts";

  let { version }: { version: number } = $props();

  const editor = useEditor();

  async function restore() {
    await editor.saved();
    const reply = await api("POST W/pipelines/:pipeline/restore", {
      ...editor.at,
      version,
      client: editor.session.client,
    });
    editor.history.record(reply.version);
    editor.comparison = undefined;
  }
</script>

<span class="grow" role="status">Version {version}, with its changes marked</span>
{#if editor.session.canEdit && version < editor.session.confirmed.version}
  <Button size="sm" variant="primary" onclick={restore}>Restore</Button>
{/if}
<Button size="sm" onclick={() => (editor.comparison = undefined)}>Back to current</Button>
