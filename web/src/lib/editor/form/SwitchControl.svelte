<script lang="ts">
  import Switch from "#lib/ui/Switch.svelte";
  import { useScope, type ControlProps } from "./scope.ts";

  let { schema, value, onchange, label }: ControlProps = $props();

  const scope = useScope();
</script>

<Switch checked={(value ?? schema.default) === true} {label} disabled={scope.disabled} {onchange} />
