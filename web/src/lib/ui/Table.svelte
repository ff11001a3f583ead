<!-- @component A list of things. `row` gives the cells; one with class `main` takes the spare width, and a `.cover` link in it makes the whole row a link. -->
<script lang="ts" generics="T">
  import type { Snippet } from "svelte";

  interface Props {
    label: string;
    /** A leading `>` sets the column to the right; an empty one is for a row's buttons. */
    columns: string[];
    items: T[];
    key?: (item: T) => unknown;
    /** Gives it a border, and says what to show in place of no items. */
    empty?: string;
    row: Snippet<[T]>;
  }

  let { label, columns, items, key, empty, row }: Props = $props();

  /** The arrow keys go from one row's link to the next. */
  function onkeydown(event: KeyboardEvent) {
    const line = (event.target as Element).closest(".cover")?.closest("tr");
    const next = { ArrowDown: line?.nextElementSibling, ArrowUp: line?.previousElementSibling }[event.key];
    if (!next) return;
    event.preventDefault();
    next.querySelector<HTMLElement>(".cover")?.focus();
  }
</script>

<div class={["frame", empty && "card"]} role="presentation" {onkeydown}>
  {#if items.length === 0}
    <p class="muted">{empty}</p>
  {:else}
    <table aria-label={label}>
      <thead>
        <tr>
          {#each columns as column, index (index)}
            <th class={{ end: column.startsWith(">") }}>
              {#if column}{column.replace(/^>/, "")}{:else}<span class="sr-only">Actions</span>{/if}
            </th>
          {/each}
        </tr>
      </thead>
      <tbody>
        {#each items as item, index (key?.(item) ?? index)}<tr>{@render row(item)}</tr>{/each}
      </tbody>
    </table>
  {/if}
</div>

<style>
  .frame {
    --edge: var(--gutter);
    position: relative;
    flex: none;
    overflow-x: auto;
  }
  .card {
    --edge: 14px;
  }
  p {
    padding: 18px;
    text-align: center;
  }
  table {
    width: 100%;
    border-collapse: collapse;
    white-space: nowrap;
  }
  tr {
    position: relative;
    border-bottom: 1px solid var(--border);
  }
  .card tbody tr:last-child {
    border: 0;
  }
  th {
    height: 32px;
    color: var(--text-muted);
    font-size: var(--text-sm);
    font-weight: 500;
    text-align: left;
  }
  table :global {
    td {
      height: 42px;
    }
    :is(th, td) {
      padding: 3px 12px;
    }
    :is(th, td):first-child {
      padding-left: var(--edge);
    }
    :is(th, td):last-child {
      padding-right: var(--edge);
    }
    .end {
      font-variant-numeric: tabular-nums;
      text-align: right;
    }
    td.main {
      width: 100%;
      min-width: 150px;
      max-width: 0;
    }
    .cover {
      outline: none;
      font-weight: 500;
    }
    .cover::after {
      position: absolute;
      inset: 0;
      content: "";
    }
    .cover:focus-visible::after {
      outline: 2px solid var(--accent);
      outline-offset: -2px;
    }
    tr:has(.cover):hover {
      background: var(--sunken);
    }
    td :is(.button, time, [title]) {
      position: relative;
    }
  }
</style>
