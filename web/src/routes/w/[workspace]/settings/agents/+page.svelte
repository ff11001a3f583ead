<script lang="ts">
  import { api } from "#lib/api/client.ts";
  import { Query } from "#lib/api/query.svelte.ts";
  import { session } from "#lib/session.ts";
  import ClientSetup from "#lib/settings/ClientSetup.svelte";
  import Grants from "#lib/settings/Grants.svelte";
  import Skills from "#lib/settings/Skills.svelte";
  import { CodeBlock, Loaded, Section } from "#lib/ui/index.ts";

  const workspace = session.workspace.id;
  const url = `${location.origin}/mcp`;
  const connections = new Query((signal) => api("GET W/connections", { workspace }, signal), { poll: () => 5000 });

  const revoke = (connection: string) =>
    api("DELETE W/connections/:connection", { workspace, connection }).then(connections.reload);
</script>

<Section
  title="Connect an agent"
  description="Give this address to any MCP client. It sends you here to pick a workspace and what it may do, and its edits then appear live on the canvas."
>
  <CodeBlock label="MCP URL" text={url} />
  <ClientSetup {url} />
</Section>
<Section title="Connections">
  <Loaded query={connections}>
    {#snippet children({ items })}<Grants
        label="Connections"
        {items}
        {revoke}
        empty="No agent is connected yet"
      />{/snippet}
  </Loaded>
</Section>
<Skills />
