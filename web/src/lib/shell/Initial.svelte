<script lang="ts">
  let { name, square }: { name: string; square?: boolean } = $props();
</script>

<span class={{ square }} aria-hidden="true" data-letter={[...name.trim()][0]?.toUpperCase()}></span>

<style>
  span {
    display: inline-grid;
    flex: none;
    place-items: center;
    width: 22px;
    height: 22px;
    margin: 0 -3px;
    border-radius: 50%;
    background: var(--active);
    color: var(--text);
    font-size: var(--text-xs);
    font-weight: 600;
  }
  span::before {
    content: attr(data-letter);
  }
  .square {
    border-radius: var(--radius);
    background: var(--accent);
    color: var(--on-accent);
  }
</style>
