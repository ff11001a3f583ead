<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import type { WorkspaceRole } from "#worker/auth/caller.ts";
  import { api, urlOf } from "#lib/api/client.ts";
  import { Query } from "#lib/api/query.svelte.ts";
  import { session } from "#lib/session.ts";
  import Grants from "#lib/settings/Grants.svelte";
  import { rolesUpTo } from "#lib/settings/roles.ts";
  import {
    Button,
    CodeBlock,
    Field,
    FormDialog,
    Input,
    Loaded,
    MoneyInput,
    SecretDialog,
    Section,
    Select,
  } from "#lib/ui/index.ts";

  const workspace = session.workspace.id;
  const keys = new Query((signal) => api("GET W/keys", { workspace }, signal));
  let draft = $state<{ name: string; role: WorkspaceRole; ceiling: number }>();
  let made = $state<string>();

  async function create() {
    const { key } = await api("POST W/keys", { workspace, ...draft! });
    await keys.reload();
    made = key;
  }

  const revoke = (key: string) => api("DELETE W/keys/:key", { workspace, key }).then(keys.reload);
</script>

<Section
  title="API keys"
  description="For scripts, the command line and MCP clients that cannot sign in. A key reaches only this workspace."
>
  {#snippet actions()}
    {#if session.canEdit}
      <Button icon={Plus} variant="primary" onclick={() => (draft = { name: "", role: "editor", ceiling: 5 })}>
        New key
      </Button>
    {/if}
  {/snippet}
  <Loaded query={keys}>
    {#snippet children({ items })}<Grants label="API keys" {items} {revoke} empty="No keys yet" />{/snippet}
  </Loaded>
</Section>
<Section title="Using a key">
  <CodeBlock
    label="example request"
    text={`curl -H "Authorization: Bearer $SLUICE_KEY" \\\n  ${location.origin}${urlOf("GET W/pipelines", { workspace })}`}
  />
  <p class="muted">Every route is in the <a href="/api/openapi.json" target="_blank">OpenAPI document</a>.</p>
</Section>

{#if draft}
  <FormDialog title="New API key" action="Create key" onsubmit={create} onclose={() => (draft = undefined)}>
    <Field label="Name"><Input required maxlength={100} placeholder="Nightly import" bind:value={draft.name} /></Field>
    <Field label="Role"><Select options={rolesUpTo(session.workspace.role)} bind:value={draft.role} /></Field>
    <Field label="Run ceiling" hint="The largest budget that it may give a run.">
      <MoneyInput required bind:value={draft.ceiling} />
    </Field>
  </FormDialog>
{:else if made}
  <SecretDialog
    title="Copy your key"
    description="It is shown only now. Keep it as you would a password."
    values={{ "API key": made }}
    onclose={() => (made = undefined)}
  />
{/if}
