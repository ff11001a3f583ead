<script lang="ts">
  import { api } from "#lib/api/client.ts";
  import { Query } from "#lib/api/query.svelte.ts";
  import type { Recipe } from "#lib/recipes/mapping.ts";
  import RecipeDialog from "#lib/recipes/RecipeDialog.svelte";
  import Steps from "#lib/recipes/Steps.svelte";
  import Page from "#lib/shell/Page.svelte";
  import { Badge, EmptyState, Loaded, matches, Prose, SearchBox } from "#lib/ui/index.ts";

  const recipes = new Query((signal) => api("GET /api/recipes", {}, signal));
  let search = $state("");
  let chosen = $state.raw<Recipe>();
</script>

<Page title="Recipes">
  {#snippet actions()}<SearchBox label="Search recipes" bind:value={search} />{/snippet}
  <Loaded query={recipes}>
    {#snippet children({ items })}
      {const found = $derived(
        items.filter(({ title, description, nodes }) =>
          matches(search, title, description, ...nodes.map(({ op }) => op)),
        ),
      )}
      {#if found.length === 0}
        <EmptyState title="No recipe matches “{search}”" />
      {:else}
        <ul>
          {#each found as recipe (recipe.name)}
            <li>
              <button class="card" onclick={() => (chosen = recipe)}>
                <span class="row">
                  <strong class="grow">{recipe.title}</strong>
                  {#if recipe.models.length === 0}<Badge tone="accent">No model needed</Badge>{/if}
                </span>
                <span class="muted grow"><Prose text={recipe.description} /></span>
                <Steps {recipe} most={3} />
              </button>
            </li>
          {/each}
        </ul>
      {/if}
    {/snippet}
  </Loaded>
</Page>

{#if chosen}<RecipeDialog recipe={chosen} onclose={() => (chosen = undefined)} />{/if}

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(300px, 100%), 1fr));
    gap: 12px;
    padding: var(--gutter);
    list-style: none;
  }
  button {
    display: flex;
    flex-direction: column;
    align-items: stretch;
    gap: 8px;
    width: 100%;
    height: 100%;
    padding: 14px 16px 16px;
    text-align: left;
    transition: border-color var(--quick);
  }
  button:hover {
    border-color: var(--border-strong);
    box-shadow: var(--shadow-sm);
  }
</style>
