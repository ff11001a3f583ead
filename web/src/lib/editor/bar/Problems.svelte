<script lang="ts">
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import { Popover } from "bits-ui";
  import { plural } from "#lib/format.ts";
  import Prose from "#lib/ui/Prose.svelte";
  import { useEditor } from "../state/editor.svelte.ts";
  import { obstaclesOf } from "./problems.ts";

  let { open = $bindable() }: { open: boolean } = $props();

  const editor = useEditor();

  const problems = $derived(obstaclesOf(editor));
  const toneOf = (severity: string) => (severity === "wrong" ? "danger" : "warning");

  function go(node?: string) {
    editor.comparison = undefined;
    editor.select(node ? [node] : []);
    open = false;
  }
</script>

{#if problems.length > 0 && (open || editor.session.confirmed.nodes.length > 0)}
  <Popover.Root bind:open>
    <Popover.Trigger>
      {#snippet child({ props })}
        <button
          {...props}
          class="pill row small numeric"
          data-tone={toneOf(problems.find(({ severity }) => severity === "wrong")?.severity ?? "")}
        >
          <CircleAlert size={13} />{plural(problems.length, "problem")}
        </button>
      {/snippet}
    </Popover.Trigger>
    <Popover.Portal>
      <Popover.Content
        class="popover"
        style="width: 380px"
        align="end"
        sideOffset={8}
        collisionPadding={8}
        role="dialog"
        aria-label="Problems"
      >
        <p class="lead small muted">Mend these before a run</p>
        {#each problems as { node, message, severity }, index (index)}
          <button class="option" data-tone={toneOf(severity)} onclick={() => go(node)}>
            <CircleAlert size={14} />
            <span class="grow">
              {#if node}<strong>{node}</strong>{/if}<span class="small muted"><Prose text={message} /></span>
            </span>
          </button>
        {/each}
      </Popover.Content>
    </Popover.Portal>
  </Popover.Root>
{/if}

<style>
  .pill {
    --gap: 5px;
    flex: none;
    height: 26px;
    padding: 0 9px;
    border-radius: 13px;
    background: var(--tone-soft);
    color: var(--tone);
    font-weight: 500;
  }
  .lead {
    padding: 4px 8px;
  }
  .option {
    align-items: start;
    width: 100%;
    padding: 6px 8px;
    text-align: left;
  }
  .option:is(:hover, :focus-visible) {
    background: var(--hover);
  }
  .option :global(svg) {
    margin-top: 3px;
    color: var(--tone);
  }
  .grow {
    display: grid;
    overflow-wrap: anywhere;
  }
</style>
