<script lang="ts" module>
  let now = $state(Date.now());
  setInterval(() => (now = Date.now()), 30_000);
</script>

<script lang="ts">
  import { ago, dateTime } from "../format.ts";

  let { at }: { at: number } = $props();
</script>

<time datetime={new Date(at).toISOString()} title={dateTime(at)}>{ago(at, Math.max(now, Date.now()))}</time>
