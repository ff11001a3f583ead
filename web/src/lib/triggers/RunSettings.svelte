<!-- @component The settings that webhooks and schedules share. -->
<script lang="ts">
  import { Checkbox, Field, MoneyInput } from "../ui/index.ts";

  let { budget = $bindable(), refresh = $bindable() }: { budget: number; refresh: boolean } = $props();
</script>

<Field label="Budget for each run" hint="A run pauses there."><MoneyInput required bind:value={budget} /></Field>
<Checkbox label="Fetch URL datasets anew before each run" bind:checked={refresh} />
