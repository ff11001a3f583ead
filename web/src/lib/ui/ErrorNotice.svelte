<script lang="ts">
  import { describeProblem } from "#worker/pipeline/problems.ts";
  import { ApiError, messageOf } from "../api/client.ts";
  import Notice from "./Notice.svelte";
  import Prose from "./Prose.svelte";

  let { error }: { error: unknown } = $props();

  const message = $derived(messageOf(error));
  const unsaid = $derived(
    error instanceof ApiError ? error.problems.filter((it) => !message.includes(it.message)) : [],
  );
</script>

<Notice tone="danger">
  <p><Prose text={message} /></p>
  {#each unsaid as problem, index (index)}<p class="small"><Prose text={describeProblem(problem)} /></p>{/each}
</Notice>

<style>
  p {
    white-space: pre-line;
  }
</style>
