<!-- @component One tool call in words. It opens to what the model was told. -->
<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import { Prose, Spinner } from "#lib/ui/index.ts";
  import type { TurnStep } from "#worker/pipeline/turn.ts";

  let { step }: { step: Extract<TurnStep, { type: "tool" }> } = $props();
</script>

<details class="small">
  <summary class="row">
    <span class="row" data-tone={{ running: "neutral", done: "success", failed: "warning" }[step.state]}>
      {#if step.state === "running"}<Spinner />{:else if step.state === "done"}<Check size={13} />{:else}<CircleAlert
          size={13}
        />{/if}
    </span>
    <span class="title grow">
      <Prose text={step.title} />{#if step.state === "failed"}<span class="muted">{" · refused"}</span>{/if}
    </span>
    <ChevronRight size={13} class="muted" />
  </summary>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <pre class="muted" tabindex="0">{step.result ?? "Waiting for the result…"}</pre>
</details>

<style>
  details {
    border: 1px solid var(--border);
    border-radius: 8px;
  }
  summary {
    padding: 6px 8px;
    border-radius: 7px;
    cursor: pointer;
  }
  summary:hover {
    background: var(--hover);
  }
  [data-tone] {
    flex: none;
    color: var(--tone);
  }
  .title {
    overflow-wrap: anywhere;
  }
  [open] summary > :global(svg) {
    rotate: 90deg;
  }
  pre {
    max-height: 260px;
    padding: 8px;
    overflow: auto;
    border-top: 1px solid var(--border);
    font-size: var(--text-xs);
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
