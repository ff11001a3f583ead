<script lang="ts">
  import Download from "@lucide/svelte/icons/download";
  import { api, urlOf, type Item } from "../api/client.ts";
  import { Query } from "../api/query.svelte.ts";
  import { Button, CodeBlock, Dialog, Loaded, Section, Table } from "../ui/index.ts";

  const skills = new Query((signal) => api("GET /api/skills", {}, signal));
  let reading = $state<Item<"GET /api/skills">>();
</script>

<Section
  title="Skills"
  description="Guides to building good pipelines. A connected agent reads them through MCP; a client that takes Agent Skills can also keep its own copy."
>
  {#snippet actions()}
    <Button icon={Download} download href={urlOf("GET /api/skills/download", {})}>Download all</Button>
  {/snippet}
  <Loaded query={skills}>
    {#snippet children({ items })}
      <Table label="Skills" columns={["Name", "Use", ""]} {items} empty="No skills">
        {#snippet row(skill)}
          <td><button class="cover" onclick={() => (reading = skill)}>{skill.name}</button></td>
          <td class="main truncate muted">{skill.description}</td>
          <td>
            <Button
              variant="ghost"
              icon={Download}
              label="Download {skill.name}"
              download
              href={urlOf("GET /api/skills/download", { skill: skill.name })}
            />
          </td>
        {/snippet}
      </Table>
    {/snippet}
  </Loaded>
</Section>

{#if reading}
  <Dialog size="side" title={reading.name} description={reading.description} onclose={() => (reading = undefined)}>
    <CodeBlock label="skill" text={reading.text} />
  </Dialog>
{/if}
