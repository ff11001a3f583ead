<!-- @component One model call: what was sent, what came back, and what it cost. -->
<script lang="ts">
  import type { Value } from "#worker/fields/values.ts";
  import type { Exchange } from "#worker/models/contract.ts";
  import { count, duration, money } from "../format.ts";
  import { Badge, Notice, Prose } from "../ui/index.ts";
  import ValueView from "./ValueView.svelte";

  let { exchange }: { exchange: Exchange } = $props();

  const { request, reply, error } = $derived(exchange);
</script>

{#snippet message(title: string, parts: Value[], answer = false)}
  <div class={["message", answer && "answer"]}>
    <div class="small muted">{title}</div>
    {#each parts as value, index (index)}<ValueView {value} />{/each}
  </div>
{/snippet}

<div class="card">
  <div class="head row wrap small muted numeric">
    <span class="grow truncate">{request.model}</span>
    {#if exchange.cached}<Badge>From the cache</Badge>{/if}
    {count(exchange.inputTokens)} in · {count(exchange.outputTokens)} out
    {#if exchange.cost !== null}· {money(exchange.cost)}{/if}
    · {duration(exchange.milliseconds)}
  </div>
  {#if request.system}{@render message("System", [request.system])}{/if}
  {#each request.messages as { role, content }, index (index)}
    {@render message(role === "user" ? "Prompt" : "Assistant", [content].flat())}
  {/each}
  {#if reply?.reasoning}{@render message("Reasoning", [reply.reasoning], true)}{/if}
  {#if reply}{@render message("Reply", [reply.text], true)}{/if}
  {#if error}<div class="message"><Notice tone="danger"><Prose text={error} /></Notice></div>{/if}
</div>

<style>
  .card {
    flex: none;
    overflow: hidden;
  }
  .head,
  .message {
    padding: 8px 12px;
  }
  .message {
    border-top: 1px solid var(--border);
  }
  .answer {
    background: var(--sunken);
  }
</style>
