<script lang="ts">
  import Bot from "@lucide/svelte/icons/bot";
  import KeyRound from "@lucide/svelte/icons/key-round";
  import UserRound from "@lucide/svelte/icons/user-round";
  import Zap from "@lucide/svelte/icons/zap";
  import type { Author } from "#worker/pipeline/protocol.ts";

  let { author }: { author: Author } = $props();

  const Glyph = $derived({ person: UserRound, agent: Bot, key: KeyRound, trigger: Zap }[author.kind]);
</script>

<span class="row short" style:--gap="5px">
  <Glyph size={13} /><span class="truncate">{author.name}</span><span class="sr-only">({author.kind})</span>
</span>
