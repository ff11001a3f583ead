<!-- @component One parameter: its name, control, problems and description. It commits as it is typed. -->
<script lang="ts">
  import RotateCcw from "@lucide/svelte/icons/rotate-ccw";
  import Button from "#lib/ui/Button.svelte";
  import Prose from "#lib/ui/Prose.svelte";
  import type { PipelineNode } from "#worker/pipeline/document.ts";
  import Control from "../form/Control.svelte";
  import { controlOf, titleOf, type Entry, type FormSchema } from "../form/schema.ts";
  import { useEditor } from "../state/editor.svelte.ts";
  import Refused from "./Refused.svelte";

  let { node, name, schema }: { node: PipelineNode; name: string; schema: FormSchema } = $props();

  const editor = useEditor();

  const label = $derived(titleOf(name));
  const draft = $derived(editor.drafts.get(node.id, name));
  const value = $derived((draft ? draft.value : node.params[name]) ?? undefined);
  const problems = $derived(
    editor.graph.problems.get(node.id)?.filter(({ param }) => param?.split(".")[0] === name) ?? [],
  );
  const missing = $derived(!schema.optional && value === undefined);
  const inline = $derived(controlOf(schema) === "switch");

  const set = (next: Entry) => editor.drafts.set(node.id, name, next ?? null);
</script>

{#snippet control()}<Control {schema} {value} {label} path={name} onchange={set} />{/snippet}

<div class="param" data-missing={missing}>
  <div class="head row small">
    <span class="name">{label}</span>
    {#if missing}<span class="needed">Required</span>{/if}
    <span class="grow"></span>
    {#if schema.optional && value !== undefined && !inline && editor.canEdit}
      <Button
        size="sm"
        variant="ghost"
        class="reset"
        icon={RotateCcw}
        label="Reset {label}"
        onclick={() => set(undefined)}
      />
    {/if}
    {#if inline}{@render control()}{/if}
  </div>
  {#if !inline}{@render control()}{/if}
  {#if draft?.error}
    <Refused {draft} />
  {:else if problems.length > 0 && !missing}
    {#each problems as { message, severity }, index (index)}
      <p class={["small", severity === "wrong" ? "fault" : "needed"]}><Prose text={message} /></p>
    {/each}
  {:else if schema.description}
    <p class="small muted"><Prose text={schema.description} /></p>
  {/if}
</div>

<style>
  .param {
    display: flex;
    flex-direction: column;
    gap: 5px;
  }
  .head {
    height: 18px;
  }
  .name {
    font-weight: 500;
  }
  .needed {
    color: var(--warning);
  }
  @media (hover: hover) {
    .param:not(:hover, :focus-within) :global(.reset) {
      opacity: 0;
    }
  }
</style>
