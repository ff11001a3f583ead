<script lang="ts" generics="T extends string">
  import Check from "@lucide/svelte/icons/check";
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import { Select } from "bits-ui";
  import { useField } from "./field.ts";
  import type { Choice } from "./types.ts";

  interface Props {
    value?: T;
    options: readonly (T | Choice<T>)[];
    /** Its name, where no `Field` gives one. */
    label?: string;
    placeholder?: string;
    disabled?: boolean;
    onchange?: (value: T) => void;
  }

  let { value = $bindable(), options, label, placeholder = "Choose…", disabled, onchange }: Props = $props();
  const field = useField();
  const list = $props.id();

  const items = $derived(options.map((it): Choice<T> => (typeof it === "string" ? { value: it, label: it } : it)));
  const shown = $derived(items.find((item) => item.value === value)?.label ?? value);

  function choose(chosen: string) {
    value = chosen as T;
    onchange?.(value);
  }
</script>

<Select.Root type="single" {items} {disabled} bind:value={() => value ?? "", choose}>
  <Select.Trigger class="control row" role="combobox" aria-controls={list} aria-label={label} {...field()}>
    <span class={["shown grow truncate", !shown && "muted"]}>{shown || placeholder}</span>
    <ChevronDown size={14} class="muted" />
  </Select.Trigger>
  <Select.Portal>
    <Select.Content sideOffset={4} align="start" aria-label={label ?? "Options"}>
      {#snippet child({ props, wrapperProps })}
        <div {...wrapperProps}>
          <div {...props} id={list} class="popover">
            {#each items as item (item.value)}
              <Select.Item class="option" value={item.value} label={item.label} disabled={item.disabled}>
                <span class="grow truncate">{item.label}</span>
                {#if item.hint}<span class="hint muted small truncate">{item.hint}</span>{/if}
                <Check size={14} opacity={item.value === value ? 1 : 0} />
              </Select.Item>
            {:else}
              <p class="option muted">Nothing to choose from</p>
            {/each}
          </div>
        </div>
      {/snippet}
    </Select.Content>
  </Select.Portal>
</Select.Root>

<style>
  .shown {
    text-align: left;
  }
  .popover {
    min-width: var(--bits-floating-anchor-width);
  }
  .hint {
    max-width: 65%;
  }
</style>
