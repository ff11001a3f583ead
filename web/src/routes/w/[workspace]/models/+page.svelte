<script lang="ts">
  import Cpu from "@lucide/svelte/icons/cpu";
  import Plus from "@lucide/svelte/icons/plus";
  import { api } from "#lib/api/client.ts";
  import { Query } from "#lib/api/query.svelte.ts";
  import { capitalise, duration, rate } from "#lib/format.ts";
  import type { Endpoint } from "#lib/models/draft.ts";
  import EndpointDialog from "#lib/models/EndpointDialog.svelte";
  import { session } from "#lib/session.ts";
  import Page from "#lib/shell/Page.svelte";
  import { Badge, Button, confirm, EmptyState, Loaded, Menu, Table, toast } from "#lib/ui/index.ts";

  const workspace = session.workspace.id;
  const endpoints = new Query((signal) => api("GET W/models", { workspace }, signal));
  let editing = $state.raw<{ endpoint?: Endpoint }>();

  async function test(name: string) {
    const { ok, message, milliseconds } = await api("POST W/models/:name/test", { workspace, name });
    if (ok) toast.success(`${name} answered in ${duration(milliseconds)}.`);
    else toast.error(`The test of ${name} failed.`, { description: message, duration: 12_000 });
  }

  const clearCache = (name: string) =>
    confirm({
      title: `Clear the cached replies of “${name}”?`,
      message: "Later runs and previews pay for those calls again.",
      action: "Clear cache",
      danger: true,
      run: () =>
        api("DELETE W/models/:name/cache", { workspace, name }).then(() => toast.success("The cache is cleared.")),
    });

  const remove = (name: string) =>
    confirm({
      title: `Delete “${name}”?`,
      message: "Its key is erased. Pipelines that use it cannot run until they are given another.",
      action: "Delete",
      danger: true,
      run: () => api("DELETE W/models/:name", { workspace, name }).then(endpoints.reload),
    });
</script>

<Page title="Model endpoints">
  {#snippet actions()}
    {#if session.canEdit}<Button icon={Plus} variant="primary" onclick={() => (editing = {})}>Add endpoint</Button>{/if}
  {/snippet}
  <Loaded query={endpoints}>
    {#snippet children({ items })}
      {#if items.length === 0}
        <EmptyState
          icon={Cpu}
          title="No model endpoints yet"
          message="Nodes that generate, score or embed need one, and so does the chat. Anthropic and any OpenAI-compatible server will do."
        />
      {:else}
        <Table
          label="Model endpoints"
          columns={["Name", "Server", "Capabilities", ">Price in / out for 1M", ""]}
          {items}
          key={({ name }) => name}
        >
          {#snippet row(endpoint)}
            {const { name, model, price } = $derived(endpoint)}
            <td class="main truncate">
              {#if session.canEdit}<button class="cover" onclick={() => (editing = { endpoint })}>
                  {name}
                </button>{:else}{name}{/if}
              <span class="muted">· {model}</span>
            </td>
            <td class="muted">
              <div class="short truncate">{new URL(endpoint.baseUrl).host}{endpoint.hasKey ? "" : " · no key"}</div>
            </td>
            <td>
              <div class="row" style:--gap="4px">
                {#each endpoint.capabilities as it (it)}<Badge>{capitalise(it)}</Badge>{/each}
              </div>
            </td>
            <td class="end muted">{price ? `${rate(price.input)} / ${rate(price.output)}` : "Unknown"}</td>
            <td>
              {#if session.canEdit}
                <div class="row">
                  <Button size="sm" aria-label="Test {name}" onclick={() => test(name)}>Test</Button>
                  <Menu
                    label="Actions for {name}"
                    items={[
                      { label: "Edit", onselect: () => (editing = { endpoint }) },
                      { label: "Clear cache", onselect: () => clearCache(name) },
                      "separator",
                      { label: "Delete", danger: true, onselect: () => remove(name) },
                    ]}
                  />
                </div>
              {/if}
            </td>
          {/snippet}
        </Table>
      {/if}
    {/snippet}
  </Loaded>
</Page>

{#if editing}<EndpointDialog {...editing} onsaved={endpoints.reload} onclose={() => (editing = undefined)} />{/if}
