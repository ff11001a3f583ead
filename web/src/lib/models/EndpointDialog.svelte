<!-- @component Adds or changes a model endpoint, and tests it. -->
<script lang="ts">
  import { api } from "../api/client.ts";
  import { Query } from "../api/query.svelte.ts";
  import { session } from "../session.ts";
  import { Dialog, ErrorState } from "../ui/index.ts";
  import type { Endpoint } from "./draft.ts";
  import EndpointForm from "./EndpointForm.svelte";

  let props: { endpoint?: Endpoint; onsaved: (name: string) => unknown; onclose: () => void } = $props();

  const known = new Query((signal) =>
    Promise.all([
      api("GET /api/model-presets", {}, signal),
      api("GET W/models", { workspace: session.workspace.id }, signal),
    ]),
  );
</script>

{#if known.data}
  <EndpointForm {...props} presets={known.data[0].items} taken={known.data[1].items.map(({ name }) => name)} />
{:else if known.error}
  <Dialog title="Model endpoint" onclose={props.onclose}>
    <ErrorState error={known.error} retry={known.reload} />
  </Dialog>
{/if}
