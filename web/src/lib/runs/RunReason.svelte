<!-- @component Why a run has stopped or is waiting, with the way to what would mend it. -->
<script lang="ts">
  import { plural } from "../format.ts";
  import { pathTo } from "../session.ts";
  import { Notice, Prose } from "../ui/index.ts";
  import { isGoing, type Run } from "./run.ts";

  let { run, onshow }: { run: Run; onshow?: (node: string) => void } = $props();

  const failing = $derived(Object.entries(run.nodes).find(([, { failed }]) => failed > 0)?.[0]);
</script>

{#if run.reason}
  {const { code, message, node } = $derived(run.reason)}
  <Notice tone={run.status === "failed" ? "danger" : isGoing(run) || code === "stopped" ? "neutral" : "warning"}>
    <p>
      <Prose text={node && !message.includes(`\`${node}\``) ? `\`${node}\`: ${message}` : message} />
      {#if code === "endpoint"}<a href={pathTo("models")}>Model endpoints</a>{/if}
      {#if code === "monthly_cap"}<a href={pathTo("settings", "usage")}>Usage and cap</a>{/if}
    </p>
  </Notice>
{:else if run.status === "partial"}
  <Notice tone="warning">
    {plural(run.rows.failed, "row")} failed. The others went through.
    {#if onshow && failing}<button class="link" onclick={() => onshow(failing)}>See why</button>{/if}
  </Notice>
{/if}
