<!-- @component Goes to any page, pipeline or dataset by name. -->
<script lang="ts">
  import Database from "@lucide/svelte/icons/database";
  import Settings from "@lucide/svelte/icons/settings";
  import Workflow from "@lucide/svelte/icons/workflow";
  import { Command } from "bits-ui";
  import { goto } from "$app/navigation";
  import { api } from "../api/client.ts";
  import { Query } from "../api/query.svelte.ts";
  import { pathTo, session } from "../session.ts";
  import { Dialog, matches } from "../ui/index.ts";
  import { SECTIONS, settingsFor } from "./sections.ts";

  let { onclose }: { onclose: () => void } = $props();

  const workspace = session.workspace.id;
  const pipelines = new Query((signal) => api("GET W/pipelines", { workspace }, signal));
  const datasets = new Query((signal) => api("GET W/datasets", { workspace }, signal));
  let search = $state("");

  const places = $derived([
    ...(pipelines.data?.items ?? []).map(({ id, name }) => ({
      label: name,
      kind: "Pipeline",
      icon: Workflow,
      href: pathTo("pipelines", id),
    })),
    ...(datasets.data?.items ?? []).map(({ name }) => ({
      label: name,
      kind: "Dataset",
      icon: Database,
      href: pathTo("datasets", name),
    })),
    ...SECTIONS.slice(0, -1).map(({ label, icon, path }) => ({ label, kind: "Page", icon, href: pathTo(path) })),
    ...settingsFor(session.isOwner).map(({ label, path }) => ({
      label,
      kind: "Settings",
      icon: Settings,
      href: pathTo("settings", ...path),
    })),
  ]);
  const found = $derived(places.filter(({ label, kind }) => matches(search, label, kind)).slice(0, 40));
  let chosen = $derived(found[0]?.href ?? "");

  function go(href: string) {
    onclose();
    void goto(href);
  }
</script>

<Dialog title="Go to" size="md" {onclose}>
  <Command.Root class="stack" label="Go to" shouldFilter={false} bind:value={chosen}>
    <Command.Input class="control" placeholder="A pipeline, a dataset or a page" bind:value={search} />
    <Command.List aria-label="Places" tabindex={0} style="max-height: 340px; overflow-y: auto">
      <Command.Viewport>
        {#each found as place (place.href)}
          <Command.Item class="option" value={place.href} onSelect={() => go(place.href)}>
            <place.icon size={14} class="muted" />
            <span class="grow truncate">{place.label}</span><span class="muted small">{place.kind}</span>
          </Command.Item>
        {:else}
          <Command.Item class="option" disabled>Nothing matches</Command.Item>
        {/each}
      </Command.Viewport>
    </Command.List>
  </Command.Root>
</Dialog>
