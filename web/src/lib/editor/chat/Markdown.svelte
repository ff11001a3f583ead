<!-- @component A model's Markdown, built from tokens and never from HTML. It loads no images, and links only within Sluice. -->
<script lang="ts">
  import { lexer, type MarkedToken, type Token } from "marked";

  let { text }: { text: string } = $props();

  const TAGS: Record<string, string> = {
    paragraph: "p",
    heading: "h3",
    strong: "strong",
    em: "em",
    del: "del",
    blockquote: "blockquote",
  };

  // Rows can steer a model, so an address elsewhere is shown in full, and is not a link.
  const isOurs = (href: string) => URL.parse(href, location.href)?.href.startsWith(`${location.origin}/w/`);
</script>

{#snippet render(tokens: Token[] = [])}
  {#each tokens as MarkedToken[] as token, index (index)}
    {#if token.type === "code"}<pre>{token.text}</pre>
    {:else if token.type === "codespan"}<code>{token.text}</code>
    {:else if token.type === "br"}<br />
    {:else if token.type === "hr"}<hr />
    {:else if token.type === "list"}
      <svelte:element this={token.ordered ? "ol" : "ul"} start={token.start || undefined}>
        {#each token.items as item, place (place)}<li>{@render render(item.tokens)}</li>{/each}
      </svelte:element>
    {:else if token.type === "table"}
      <table>
        <thead>
          <tr>
            {#each token.header as cell, place (place)}<th>{@render render(cell.tokens)}</th>{/each}
          </tr>
        </thead>
        <tbody>
          {#each token.rows as row, line (line)}
            <tr>
              {#each row as cell, place (place)}<td>{@render render(cell.tokens)}</td>{/each}
            </tr>
          {/each}
        </tbody>
      </table>
    {:else if token.type === "link" && isOurs(token.href)}<a class="link" href={token.href}>
        {@render render(token.tokens)}
      </a>
    {:else if TAGS[token.type] && "tokens" in token}<svelte:element this={TAGS[token.type]}>
        {@render render(token.tokens)}
      </svelte:element>
    {:else if token.type === "text" && token.tokens}{@render render(token.tokens)}
    {:else if token.type === "escape"}{token.text}
    {:else if token.type !== "space"}{token.raw}{/if}
  {/each}
{/snippet}

<div>{@render render(lexer(text, { gfm: true, breaks: true }))}</div>

<style>
  div {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
    overflow-wrap: anywhere;
  }
  div :global(:is(ul, ol)) {
    padding-left: 20px;
  }
  div :global(blockquote) {
    padding-left: 10px;
    border-left: 2px solid var(--border-strong);
  }
  code,
  pre {
    padding: 1px 4px;
    border-radius: var(--radius-sm);
    background: var(--hover);
  }
  pre {
    padding: 8px 10px;
    white-space: pre-wrap;
  }
  table {
    border-collapse: collapse;
    font-size: var(--text-sm);
  }
  th,
  td {
    padding: 3px 6px;
    border-bottom: 1px solid var(--border);
    text-align: left;
  }
</style>
