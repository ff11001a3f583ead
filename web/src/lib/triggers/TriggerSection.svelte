<!-- @component The webhooks, schedules or notices of a pipeline, with a button that adds one. -->
<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import type { Snippet } from "svelte";
  import { session } from "../session.ts";
  import { Button, Section } from "../ui/index.ts";

  interface Props {
    kind: "Webhook" | "Schedule" | "Notice";
    description: string;
    onadd: () => unknown;
    children: Snippet;
  }

  let { kind, description, onadd, children }: Props = $props();
</script>

<Section title="{kind}s" {description}>
  {#snippet actions()}
    {#if session.canEdit}
      <Button size="sm" icon={Plus} aria-label="Add {kind.toLowerCase()}" onclick={onadd}>Add</Button>
    {/if}
  {/snippet}
  {@render children()}
</Section>
