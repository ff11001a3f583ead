<!-- @component Accepts, corrects or rejects the open row, then goes on to the next. Pressing a verdict again takes it back. -->
<script lang="ts">
  import type { Row } from "#worker/fields/values.ts";
  import { isPlainKey } from "../keys.ts";
  import type { Entry } from "../rows/entries.svelte.ts";
  import { attempt, Button } from "../ui/index.ts";
  import CorrectDialog from "./CorrectDialog.svelte";
  import type { Reviews, Verdict } from "./reviews.svelte.ts";

  let { entry, reviews, next }: { entry: Entry; reviews: Reviews; next: () => void } = $props();

  const verdict = $derived(reviews.verdictOn(entry));
  let correcting = $state.raw<Entry>();

  async function give(given: Verdict) {
    const [judged, again] = [entry, verdict === given];
    // Accepting a corrected row must not throw its correction away.
    if (given === "accepted" && verdict === "corrected") return next();
    await reviews.give(judged, again ? null : given);
    if (!again && entry === judged) next();
  }

  function onkeydown(event: KeyboardEvent) {
    const key = ["a", "r", "c"].find((it) => isPlainKey(event, it));
    if (!key || correcting || event.repeat) return;
    event.preventDefault();
    if (key === "c") correcting = entry;
    else void attempt(() => give(key === "a" ? "accepted" : "rejected"));
  }

  const correct = (row?: Row) => reviews.give(correcting!, row ? "corrected" : null, row);
</script>

<svelte:window {onkeydown} />

<Button aria-pressed={verdict === "rejected"} aria-keyshortcuts="R" onclick={() => give("rejected")}>
  Reject<kbd aria-hidden="true">R</kbd>
</Button>
<Button aria-pressed={verdict === "corrected"} aria-keyshortcuts="C" onclick={() => (correcting = entry)}>
  Correct<kbd aria-hidden="true">C</kbd>
</Button>
<Button aria-pressed={verdict === "accepted"} aria-keyshortcuts="A" onclick={() => give("accepted")}>
  Accept<kbd aria-hidden="true">A</kbd>
</Button>

{#if correcting}<CorrectDialog entry={correcting} onsave={correct} onclose={() => (correcting = undefined)} />{/if}
