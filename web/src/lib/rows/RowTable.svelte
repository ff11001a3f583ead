<!-- @component Rows in a grid that fills a flex parent and draws only what is in view. A click or Enter opens one in full. -->
<script lang="ts">
  import { untrack, type Snippet } from "svelte";
  import { describeType, type Schema } from "#worker/fields/types.ts";
  import { getField } from "#worker/fields/values.ts";
  import { count, plural } from "../format.ts";
  import { EmptyState, ErrorState, Prose } from "../ui/index.ts";
  import Cell from "./Cell.svelte";
  import { changeIn, widthOf } from "./cells.ts";
  import { Entries, PAGE, type Entry, type LoadRows } from "./entries.svelte.ts";
  import RowSheet from "./RowSheet.svelte";
  import { LongScroll } from "./scroll.svelte.ts";

  interface Props {
    label: string;
    fields: Schema;
    /** All the rows, or a function that gives a page of `total`. Another function starts afresh. */
    rows: Entry[] | LoadRows;
    total?: number;
    empty?: string;
    /** Sits beside a row's number. */
    mark?: Snippet<[Entry]>;
    /** Replaces the content of an open row, which is `RowDetail`. */
    detail?: Snippet<[Entry, index: number]>;
    /** Buttons below an open row. */
    actions?: Snippet<[Entry, next: () => void]>;
    /** Takes the chosen row, which then does not open. */
    onselect?: (entry: Entry) => void;
  }

  let { label, fields, rows, total: given = 0, empty = "No rows", mark, detail, actions, onselect }: Props = $props();

  const HEAD = 32;

  const MOST_COLUMNS = 60;
  /** A column wider than this holds text that wraps. */
  const NARROW = 200;
  const id = $props.id();

  const source = $derived(rows);
  const entries = $derived(Array.isArray(source) ? source : new Entries(source));
  const total = $derived(Array.isArray(source) ? source.length : given);
  let sample = $derived(Array.isArray(entries) ? entries.slice(0, PAGE) : []);
  const columns = $derived(fields.slice(0, MOST_COLUMNS));
  const reasons = $derived(sample.some((entry) => entry.reason !== undefined));
  const gutter = $derived(count(total).length * 8 + (mark ? 44 : 24));
  const widths = $derived([...(reasons ? [300] : []), ...columns.map((field) => widthOf(field, sample))]);
  const lines = $derived(
    widths.some((it) => it > NARROW) || columns.some(({ type }) => describeType(type).startsWith("image")) ? 2 : 1,
  );
  const rowHeight = $derived(lines === 2 ? 46 : 32);

  const scroll = new LongScroll(() => HEAD + total * rowHeight);
  const first = $derived(Math.max(0, Math.min(total, Math.floor(scroll.offset / rowHeight)) - 4));
  const end = $derived(Math.min(total, first + Math.ceil(scroll.viewport / rowHeight) + 8));
  const visible = $derived(Array.from({ length: end - first }, (_, step) => first + step));

  // Whole pages, reaching a little past the view, so that steady scrolling does not keep starting anew.
  const loadFrom = $derived(Math.max(0, Math.floor((first - 15) / PAGE) * PAGE));
  const loadTo = $derived(Math.min(total, Math.ceil((end + 15) / PAGE) * PAGE));

  let active = $state(-1);
  let open = $state(false);
  let attempts = $state(0);

  $effect(() => {
    const [paged, from, to] = [entries, loadFrom, loadTo, attempts];
    if (Array.isArray(paged)) return;
    const stop = new AbortController();
    // Waits out a drag of the scroll bar.
    const timer = setTimeout(fill, untrack(() => sample.length) ? 40 : 0);
    async function fill() {
      await (paged as Entries).fill(from, to, stop.signal);
      if (sample.length === 0)
        sample = Array.from({ length: to - from }, (_, step) => entries.at(from + step) ?? []).flat();
    }
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  });

  function move(index: number) {
    active = Math.max(0, Math.min(index, total - 1));
    scroll.moveTo(
      Math.min(active * rowHeight, Math.max(scroll.offset, HEAD + (active + 1) * rowHeight - scroll.viewport)),
    );
  }

  function onkeydown(event: KeyboardEvent) {
    const page = Math.floor(scroll.viewport / rowHeight) - 1;
    const steps: Record<string, number> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: page,
      PageUp: -page,
      End: total,
      Home: -total,
      Enter: 0,
    };
    const step = steps[event.key];
    if (step === undefined) return;
    event.preventDefault();
    move(active + step);
    if (event.key === "Enter" || onselect) choose(active);
  }

  function choose(index: number) {
    active = index;
    const entry = entries.at(index);
    if (!onselect) open = true;
    else if (entry) onselect(entry);
  }
</script>

{#if total === 0}
  <EmptyState title={empty} />
{:else if entries instanceof Entries && entries.error && sample.length === 0}
  <ErrorState error={entries.error} retry={() => attempts++} />
{:else}
  <div
    class="grid"
    role="grid"
    tabindex="0"
    aria-label={label}
    aria-rowcount={total + 1}
    aria-activedescendant={visible.includes(active) ? `${id}-${active}` : undefined}
    style:--row="{rowHeight}px"
    style:--lines={lines}
    style:--columns="{gutter}px {widths.map((it) => `minmax(${it}px, ${it > NARROW ? it * 3 : it}fr)`).join(' ')}"
    bind:this={scroll.element}
    bind:clientHeight={scroll.viewport}
    onscroll={scroll.onscroll}
    {onkeydown}
  >
    <div class="sheet" style:height="{scroll.height}px" style:min-width="{widths.reduce((a, b) => a + b, gutter)}px">
      <div class="line head small" role="row" aria-rowindex={1} style:height="{HEAD}px">
        <div role="columnheader" class="index">#</div>
        {#if reasons}<div role="columnheader">Reason</div>{/if}
        {#each columns as { name, type } (name)}
          <div role="columnheader" title="{name}: {describeType(type)}">
            <span class="name truncate">{name}</span>
            <span class="type muted truncate">
              {type.kind === "object" || type.kind === "list" ? type.kind : describeType(type)}
            </span>
          </div>
        {/each}
      </div>
      {#each visible as index (index)}
        {const entry = $derived(entries.at(index))}
        <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (The grid takes the keys.) -->
        <div
          id="{id}-{index}"
          class="line body"
          role="row"
          aria-rowindex={index + 2}
          aria-selected={index === active}
          style:top="{HEAD + index * rowHeight + scroll.shift}px"
          onclick={() => getSelection()?.type === "Range" || choose(index)}
        >
          <div role="rowheader" class="index small">
            {#if entry}{@render mark?.(entry)}{/if}{count(index + 1)}
          </div>
          {#if entry}
            {#if reasons}<div role="gridcell"><span class="reason"><Prose text={entry.reason ?? ""} /></span></div>{/if}
            {#each columns as { name, type } (name)}
              {const change = $derived(changeIn(entry, name))}
              <div role="gridcell" class={{ numeric: type.kind === "number" }} data-change={change}>
                <Cell value={getField(entry.row, name)} />{#if change}<span class="sr-only">({change})</span>{/if}
              </div>
            {/each}
          {:else}
            {#each widths, column (column)}<div role="gridcell"><span class="blank"></span></div>{/each}
          {/if}
        </div>
      {/each}
    </div>
  </div>
  {#if entries instanceof Entries && entries.error}
    <p class="foot small" role="alert">
      These rows could not be loaded. <button class="link" onclick={() => attempts++}>Try again</button>
    </p>
  {:else if total > 200 || fields.length > MOST_COLUMNS}
    <div class="foot row small muted">
      <span class="grow">
        {plural(total, "row")}{#if fields.length > MOST_COLUMNS}. Open a row to see all {count(fields.length)} fields.{/if}
      </span>
      <label class="row">
        Go to row
        <input
          class="control"
          type="number"
          min="1"
          max={total}
          onchange={({ currentTarget }) => move((Math.round(currentTarget.valueAsNumber) || 1) - 1)}
        />
      </label>
    </div>
  {/if}
  {#if open && active < total}
    <RowSheet
      entry={entries.at(active)}
      index={active}
      {total}
      {detail}
      {actions}
      onmove={move}
      onclose={() => (open = false)}
    />
  {/if}
{/if}

<style>
  .grid {
    flex: 1 1 0;
    min-height: 110px;
    overflow: auto;
    overflow-anchor: none;
    outline-offset: -2px;
    isolation: isolate;
  }
  .sheet {
    position: relative;
    overflow: clip;
  }
  .line {
    display: grid;
    grid-template-columns: var(--columns);
    border-bottom: 1px solid var(--border);
    background: var(--surface);
  }
  .line > div {
    position: relative;
    display: flex;
    align-items: center;
    gap: 6px;
    padding: 0 12px;
    overflow: hidden;
  }
  .head {
    position: sticky;
    top: 0;
    z-index: 2;
    background: var(--sunken);
    font-weight: 550;
  }
  .type {
    flex: 1;
    font-weight: 400;
  }
  .body {
    position: absolute;
    width: 100%;
    height: var(--row);
    contain: strict;
    cursor: pointer;
  }
  .body:hover {
    background: var(--sunken);
  }
  .body[aria-selected="true"] {
    background: var(--hover);
  }
  .line > .index {
    position: sticky;
    left: 0;
    z-index: 1;
    justify-content: flex-end;
    padding: 0 10px 0 0;
    background: inherit;
    color: var(--text-muted);
    font-variant-numeric: tabular-nums;
  }
  [data-change] {
    background: var(--accent-soft);
  }
  .reason {
    max-height: 36px;
    overflow: hidden;
    color: var(--warning);
    line-height: 18px;
  }
  .blank {
    width: 60%;
    height: 8px;
    border-radius: 4px;
    background: var(--hover);
  }
  .foot {
    padding: 4px 12px;
    border-top: 1px solid var(--border);
  }
  input {
    width: 96px;
    min-height: var(--control-sm);
    padding-block: 0;
  }
</style>
