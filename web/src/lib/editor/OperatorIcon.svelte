<!-- @component An operator's tile. Those that call a model, and so may cost money, carry the accent. -->
<script lang="ts" module>
  import Braces from "@lucide/svelte/icons/braces";
  import Calculator from "@lucide/svelte/icons/calculator";
  import Code from "@lucide/svelte/icons/code";
  import CopyMinus from "@lucide/svelte/icons/copy-minus";
  import Database from "@lucide/svelte/icons/database";
  import FileDown from "@lucide/svelte/icons/file-down";
  import FileText from "@lucide/svelte/icons/file-text";
  import Funnel from "@lucide/svelte/icons/funnel";
  import Merge from "@lucide/svelte/icons/merge";
  import Sparkles from "@lucide/svelte/icons/sparkles";
  import Split from "@lucide/svelte/icons/split";
  import SquareFunction from "@lucide/svelte/icons/square-function";
  import Type from "@lucide/svelte/icons/type";
  import Waypoints from "@lucide/svelte/icons/waypoints";
  import type { Icon } from "#lib/ui/types.ts";
  import type { Family } from "#worker/pipeline/operator.ts";

  const OF_FAMILY: Record<Family, Icon> = {
    io: Database,
    structure: Braces,
    text: Type,
    duplicates: CopyMinus,
    model: Sparkles,
    embeddings: Waypoints,
    reasoning: Calculator,
    documents: FileText,
  };

  const PARTICULAR: [RegExp, Icon][] = [
    [/filter$/, Funnel],
    [/^output$/, FileDown],
    [/^(union|join)$/, Merge],
    [/^(route|split)$/, Split],
    [/^derive$/, SquareFunction],
    [/^code$/, Code],
  ];
</script>

<script lang="ts">
  import { callsModel } from "./canvas/describe.ts";
  import type { Operator } from "./state/graph.svelte.ts";

  let { op }: { op?: Operator } = $props();

  const Glyph = $derived(PARTICULAR.find(([name]) => name.test(op?.name ?? ""))?.[1] ?? OF_FAMILY[op?.family ?? "io"]);
</script>

<span data-tone={callsModel(op) ? "accent" : "neutral"}><Glyph size={13} /></span>

<style>
  span {
    display: grid;
    flex: none;
    place-items: center;
    width: 22px;
    height: 22px;
    border-radius: var(--radius);
    background: var(--tone-soft);
    color: var(--tone);
  }
</style>
