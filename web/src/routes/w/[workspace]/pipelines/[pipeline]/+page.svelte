<script lang="ts">
  import PipelineEditor from "#lib/editor/PipelineEditor.svelte";

  let { params } = $props();
</script>

{#key params.pipeline}<PipelineEditor pipeline={params.pipeline} />{/key}
