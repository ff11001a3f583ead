<script lang="ts">
  import { capitalise } from "#lib/format.ts";
  import RunList from "#lib/runs/RunList.svelte";
  import Page from "#lib/shell/Page.svelte";
  import { Select } from "#lib/ui/index.ts";

  const STATUSES = ["any", "running", "queued", "paused", "succeeded", "partial", "failed", "cancelled"] as const;

  const options = STATUSES.map((value) => ({ value, label: value === "any" ? "Any status" : capitalise(value) }));
  let status = $state<(typeof STATUSES)[number]>("any");
</script>

<Page title="Runs">
  {#snippet actions()}<div style:width="150px"><Select label="Status" {options} bind:value={status} /></div>{/snippet}
  {#key status}<RunList status={status === "any" ? undefined : status} />{/key}
</Page>
