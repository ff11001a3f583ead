<script lang="ts">
  import { DEFAULT_BUDGET } from "#worker/models/contract.ts";
  import { api } from "../api/client.ts";
  import { money } from "../format.ts";
  import { session } from "../session.ts";
  import { Field, FormDialog, MoneyInput } from "../ui/index.ts";
  import { spent, type Run } from "./run.ts";

  let { run, onchange, onclose }: { run: Run; onchange: (run: Run) => unknown; onclose: () => void } = $props();

  const present = $derived(run.budget ?? DEFAULT_BUDGET);
  let budget = $derived(Math.max(present * 2, 1));

  const save = () =>
    api("POST W/runs/:run/resume", { workspace: session.workspace.id, run: run.id, budget }).then(onchange);
</script>

<FormDialog
  title="Change the budget"
  description="The run has spent {spent(run.usage)} of {money(present)}."
  action={run.status === "paused" ? "Save and resume" : "Save"}
  onsubmit={save}
  {onclose}
>
  <Field label="Budget for the whole run"><MoneyInput required bind:value={budget} /></Field>
</FormDialog>
