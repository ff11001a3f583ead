<!-- @component Shows a part of the editor whose script loads when it is first needed. -->
<script lang="ts" generics="T">
  import type { Snippet } from "svelte";
  import { Query } from "#lib/api/query.svelte.ts";
  import Loaded from "#lib/ui/Loaded.svelte";

  let { load, children }: { load: () => Promise<{ default: T }>; children: Snippet<[T]> } = $props();

  const query = new Query(async () => (await load()).default);
</script>

<Loaded {query} {children} />
