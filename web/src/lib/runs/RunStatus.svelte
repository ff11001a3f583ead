<script lang="ts">
  import Ban from "@lucide/svelte/icons/ban";
  import Check from "@lucide/svelte/icons/check";
  import Clock from "@lucide/svelte/icons/clock";
  import LoaderCircle from "@lucide/svelte/icons/loader-circle";
  import Pause from "@lucide/svelte/icons/pause";
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import X from "@lucide/svelte/icons/x";
  import { capitalise } from "../format.ts";
  import { Badge } from "../ui/index.ts";
  import type { Run } from "./run.ts";

  let { status }: { status: Run["status"] } = $props();

  const LOOKS = {
    queued: ["neutral", Clock],
    running: ["accent", LoaderCircle],
    paused: ["warning", Pause],
    succeeded: ["success", Check],
    partial: ["warning", TriangleAlert],
    failed: ["danger", X],
    cancelled: ["neutral", Ban],
  } as const;

  const [tone, Glyph] = $derived(LOOKS[status]);
</script>

<Badge {tone}>
  <Glyph size={11} style={status === "running" ? "animation: spin 1s linear infinite" : undefined} />{capitalise(
    status,
  )}
</Badge>
