<!-- @component A recipe's operators, in the order that rows meet them. -->
<script lang="ts">
  import { inOrder } from "#worker/pipeline/document.ts";
  import type { Recipe } from "./mapping.ts";

  let { recipe, most = Infinity }: { recipe: Recipe; most?: number } = $props();

  const steps = $derived(
    new Set(
      inOrder(recipe)
        .map(({ op }) => op)
        .filter((op) => op !== "dataset" && op !== "output"),
    ),
  );
</script>

<span class="row wrap">
  {#each [...steps].slice(0, most) as op (op)}<code>{op}</code>{/each}{#if steps.size > most}<code>
      +{steps.size - most}
    </code>{/if}
</span>

<style>
  span {
    gap: 4px;
  }
  code {
    padding: 1px 6px;
    border: 1px solid var(--border);
    border-radius: var(--radius-sm);
    color: var(--text-muted);
    font-size: var(--text-xs);
  }
</style>
