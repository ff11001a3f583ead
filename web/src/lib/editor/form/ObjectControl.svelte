<script lang="ts">
  import { isObject } from "#worker/fields/values.ts";
  import Control from "./Control.svelte";
  import { simplify, tagsOf, titleOf, type Entry } from "./schema.ts";
  import type { ControlProps } from "./scope.ts";

  let { schema, value, onchange, path, label }: ControlProps = $props();

  const given = $derived(isObject(value) ? value : {});
  const properties = $derived(Object.entries(schema.properties ?? {}).filter(([, each]) => each.const === undefined));

  function set(name: string, next: Entry) {
    const { [name]: _, ...rest } = given;
    const whole = { ...tagsOf(schema), ...(next === undefined ? rest : { ...given, [name]: next }) };
    onchange(Object.keys(whole).length > 0 ? whole : undefined);
  }
</script>

<div class="object">
  {#each properties as [name, property] (name)}
    <span class="muted small" title={property.description}>{property.title ?? titleOf(name)}</span>
    <div>
      <Control
        schema={simplify(property)}
        value={given[name]}
        path="{path}.{name}"
        label="{label} {name}"
        onchange={(next) => set(name, next)}
      />
    </div>
  {/each}
</div>

<style>
  .object {
    display: grid;
    grid-template-columns: fit-content(40%) minmax(0, 1fr);
    gap: 6px 10px;
  }
  span {
    padding-top: 6px;
  }
  .object > div {
    align-content: center;
    min-height: var(--control);
  }
</style>
