<script lang="ts">
  import { pathTo } from "../session.ts";
  import { CodeBlock, Notice, Prose, Tabs } from "../ui/index.ts";

  let { url }: { url: string } = $props();

  const isPublic = location.protocol === "https:";
  const json = (server: object) => JSON.stringify({ mcpServers: { sluice: server } }, null, 2);

  const clients = $derived({
    "Claude Desktop": {
      steps:
        "Open Settings, then Connectors, then Add custom connector. Name it Sluice, paste the address, and press Connect.",
      snippet: url,
    },
    "Claude Code": {
      steps: "Run this, then type `/mcp` in Claude Code to sign in.",
      snippet: `claude mcp add --transport http sluice ${url}`,
    },
    Cursor: { steps: "Add this to `~/.cursor/mcp.json`. Cursor then asks you to sign in.", snippet: json({ url }) },
    "With a key": {
      steps: "A client that cannot sign in sends an API key as a header.",
      snippet: json({ type: "http", url, headers: { Authorization: "Bearer YOUR_KEY" } }),
    },
  });
  type Client = keyof typeof clients;

  const tabs = $derived((Object.keys(clients) as Client[]).map((value) => ({ value, label: value })));
  let client = $state<Client>(isPublic ? "Claude Desktop" : "Claude Code");
</script>

<div class="card" style:--tabs-inset="8px">
  <Tabs label="MCP clients" {tabs} bind:value={client}>
    {#snippet children(name)}
      <div class="stack">
        <p>
          <Prose text={clients[name].steps} />
          {#if name === "With a key"}<a href={pathTo("settings", "keys")}>Make a key</a>{/if}
        </p>
        <CodeBlock label="set-up for {name}" text={clients[name].snippet} />
        {#if name === "Claude Desktop" && !isPublic}
          <Notice tone="warning">
            Claude Desktop connects from Anthropic's servers, which cannot reach this machine. Use Claude Code or Cursor
            here, or deploy Sluice.
          </Notice>
        {/if}
      </div>
    {/snippet}
  </Tabs>
</div>

<style>
  .stack {
    gap: 10px;
    padding: 14px;
  }
</style>
