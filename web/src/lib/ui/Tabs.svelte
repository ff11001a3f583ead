<!-- @component A strip of tabs over the chosen one's content, filling a flex parent. `aside` follows the tabs, and may wrap; `end` keeps its corner. -->
<script lang="ts" generics="T extends string">
  import { Tabs } from "bits-ui";
  import type { Snippet } from "svelte";
  import type { Choice } from "./types.ts";

  interface Props {
    value: T;
    tabs: Choice<T>[];
    label: string;
    aside?: Snippet;
    end?: Snippet;
    children: Snippet<[T]>;
  }

  let { value = $bindable(), tabs, label, aside, end, children }: Props = $props();
</script>

<Tabs.Root bind:value={() => value, (chosen) => (value = chosen as T)}>
  {#snippet child({ props })}
    <div {...props} class="tabs">
      <div class="strip row">
        <div class="row wrap grow">
          <Tabs.List aria-label={label} class="row" style="gap: 2px">
            {#each tabs as tab (tab.value)}
              <Tabs.Trigger value={tab.value} disabled={tab.disabled}>
                {#snippet child({ props })}
                  <button {...props} class="tab">
                    {tab.label}{#if tab.hint}{" "}<span class="muted numeric">{tab.hint}</span>{/if}
                  </button>
                {/snippet}
              </Tabs.Trigger>
            {/each}
          </Tabs.List>
          <span class="grow"></span>
          {@render aside?.()}
        </div>
        {#if end}<div class="row">{@render end()}</div>{/if}
      </div>
      {#key value}
        <Tabs.Content {value}>
          {#snippet child({ props })}<div {...props} class="panel">{@render children(value)}</div>{/snippet}
        </Tabs.Content>
      {/key}
    </div>
  {/snippet}
</Tabs.Root>

<style>
  .tabs,
  .panel {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
  }
  .panel {
    overflow: auto;
    outline-offset: -2px;
  }
  .strip > div {
    min-height: 31px;
  }
  .strip {
    align-items: start;
    padding: 5px var(--tabs-inset, 10px);
    border-bottom: 1px solid var(--border);
  }
  button span {
    margin-left: 2px;
    font-weight: 400;
  }
</style>
