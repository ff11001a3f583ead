<script lang="ts">
  import Undo from "@lucide/svelte/icons/undo-2";
  import { api } from "#lib/api/client.ts";
  import { compact, money, plural } from "#lib/format.ts";
  import { pathTo, session } from "#lib/session.ts";
  import { Button, Notice, Prose, Spinner } from "#lib/ui/index.ts";
  import type { Turn } from "#worker/pipeline/turn.ts";
  import { useEditor } from "../state/editor.svelte.ts";
  import Markdown from "./Markdown.svelte";
  import ToolCard from "./ToolCard.svelte";

  let { turn }: { turn: Turn } = $props();

  const editor = useEditor();

  const at = $derived({ ...editor.at, turn: turn.id });
  const { approval, usage } = $derived(turn);
  const tokens = $derived(usage.inputTokens + usage.outputTokens);
  const thinking = $derived(
    !turn.writing && !turn.steps.some((step) => step.type === "tool" && step.state === "running"),
  );
  const facts = $derived([
    turn.status === "stopped" && "Stopped",
    turn.undone && "Undone",
    tokens > 0 && `${compact(tokens)} tokens`,
    tokens > 0 && usage.cost !== null && money(usage.cost),
  ]);

  const answer = (approve: boolean) => api("POST W/pipelines/:pipeline/chat/turns/:turn/approve", { ...at, approve });
</script>

<article>
  <div class="asked">
    {#if turn.author.id !== session.user.id}<div class="small muted">{turn.author.name}</div>{/if}
    <p>{turn.text}</p>
    {#if turn.selected.length > 0}<div class="small muted truncate">About {turn.selected.join(", ")}</div>{/if}
  </div>
  {#each turn.steps as step, index (index)}
    {#if step.type === "text"}<Markdown text={step.text} />{:else}<ToolCard {step} />{/if}
  {/each}
  {#if turn.writing}<Markdown text={turn.writing} />{/if}
  {#if turn.error}<Notice tone="danger"><Prose text={turn.error} /></Notice>{/if}
  {#if approval}
    <div class="approval card" role="group" aria-label="Approval">
      <strong>
        {approval.limit ? `Run on the first ${plural(approval.limit, "row")}` : "Run the pipeline"}{approval.state ===
        "asked"
          ? "?"
          : ""}
      </strong>
      <p class="small muted">
        About {plural(Math.round(approval.calls), "model call")}, {approval.cost === null
          ? "at an unknown price"
          : `for ${money(approval.cost)}`}.
      </p>
      <div class="row small">
        {#if approval.state === "asked"}
          <Button size="sm" variant="primary" disabled={!editor.session.canEdit} onclick={() => answer(true)}>
            Approve and run
          </Button>
          <Button size="sm" disabled={!editor.session.canEdit} onclick={() => answer(false)}>Decline</Button>
        {:else if approval.run}
          Approved.<a class="link" href={pathTo("runs", approval.run)}>See the run</a>
        {:else}{approval.state === "declined" ? "Declined." : "Approved."}{/if}
      </div>
    </div>
  {/if}
  {#if turn.status === "running"}
    {#if thinking}<p class="row small muted"><Spinner />Working…</p>{/if}
  {:else}
    <div class="row small muted numeric">
      <span class="grow truncate" title={turn.model}>{facts.filter(Boolean).join(" · ")}</span>
      {#if turn.versions.length > 0 && !turn.undone && editor.canEdit}
        <Button
          size="sm"
          variant="ghost"
          icon={Undo}
          onclick={() => api("POST W/pipelines/:pipeline/chat/turns/:turn/undo", at)}
        >
          Undo this turn
        </Button>
      {/if}
    </div>
  {/if}
</article>

<style>
  article {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
  }
  .asked {
    margin-bottom: 2px;
    padding: 8px 10px;
    border-radius: var(--radius-lg);
    background: var(--hover);
  }
  .asked p {
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
  .approval {
    padding: 10px;
  }
  .approval div {
    margin-top: 8px;
  }
</style>
