<!-- @component Offers the fields that reach the node, with their types. A path can be typed too. -->
<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import { Combobox } from "bits-ui";
  import { describeType } from "#worker/fields/types.ts";
  import { pathsOf, suits } from "./paths.ts";
  import { kindsOfItems, textOf } from "./schema.ts";
  import { useScope, type ControlProps } from "./scope.ts";

  let { schema, value, onchange, path, label }: ControlProps = $props();

  const MOST_LISTED = 200;
  const scope = useScope();
  const list = $props.id();

  let open = $state(false);
  /** What is being typed. It becomes the value when the list closes. */
  let typed = $state<string>();

  const fields = $derived(scope.fieldsAt(schema.port));
  const options = $derived(
    pathsOf(fields ?? [])
      .filter((each) => each.path.toLowerCase().includes(typed?.toLowerCase() ?? ""))
      .map((each) => ({ ...each, disabled: !suits(each.type, schema.kinds, kindsOfItems(schema)) }))
      .sort((a, b) => Number(a.disabled) - Number(b.disabled))
      .slice(0, MOST_LISTED),
  );

  function choose(text: string) {
    typed = undefined;
    if (text !== textOf(value)) onchange(text || undefined);
  }

  function toggle(now: boolean) {
    open = now;
    if (!now && typed !== undefined) choose(typed);
  }
</script>

<Combobox.Root
  type="single"
  allowDeselect={false}
  disabled={scope.disabled}
  inputValue={typed ?? textOf(value)}
  bind:open={() => open, toggle}
  bind:value={() => textOf(value), choose}
>
  <div class="picker">
    <Combobox.Input
      class="control"
      autocomplete="off"
      spellcheck="false"
      placeholder={textOf(schema.default) || "Choose a field…"}
      aria-label={label}
      aria-controls={list}
      aria-invalid={scope.faultsAt(path).length > 0}
      onclick={() => (open = true)}
      oninput={({ currentTarget }) => (typed = currentTarget.value)}
      onchange={() => open || toggle(false)}
    />
    <ChevronDown size={14} class="muted" />
  </div>
  <Combobox.Portal>
    <Combobox.Content sideOffset={4} align="start" aria-label="Fields">
      {#snippet child({ props, wrapperProps })}
        <div {...wrapperProps}>
          <div {...props} id={list} class="popover">
            {#each options as { path: name, type, disabled } (name)}
              <Combobox.Item class="option" value={name} label={name} {disabled}>
                <span class="grow truncate">{name}</span>
                <span class="type muted small truncate">{type.kind === "object" ? "object" : describeType(type)}</span>
              </Combobox.Item>
            {:else}
              <p class="option muted">
                {fields ? "No field has that name" : "Connect and finish the nodes above to see their fields"}
              </p>
            {/each}
          </div>
        </div>
      {/snippet}
    </Combobox.Content>
  </Combobox.Portal>
</Combobox.Root>

<style>
  .picker {
    position: relative;
  }
  .picker :global(input) {
    padding-right: 26px;
  }
  .picker :global(svg) {
    position: absolute;
    top: 8px;
    right: 10px;
    pointer-events: none;
  }
  .popover {
    min-width: max(220px, var(--bits-combobox-anchor-width));
  }
  .type {
    max-width: 45%;
  }
</style>
