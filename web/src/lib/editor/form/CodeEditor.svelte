<script lang="ts">
  import { acceptCompletion, closeBracketsKeymap } from "@codemirror/autocomplete";
  import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
  import { setDiagnostics } from "@codemirror/lint";
  import { Annotation, Compartment, Transaction } from "@codemirror/state";
  import { EditorView, keymap, placeholder as placeholderText, tooltips } from "@codemirror/view";
  import { untrack } from "svelte";
  import type { Schema } from "#worker/fields/types.ts";
  import type { Problem } from "#worker/pipeline/problems.ts";
  import { support, type Language } from "./languages.ts";
  import { useScope } from "./scope.ts";

  interface Props {
    language: Language;
    text: string;
    label: string;
    placeholder: string;
    fields?: Schema;
    faults: Problem[];
    oninput: (text: string) => void;
  }

  let { language, text, label, placeholder, fields = [], faults, oninput }: Props = $props();

  const scope = useScope();
  const settings = new Compartment();
  const fromOutside = Annotation.define<boolean>();
  let view = $state.raw<EditorView>();

  export function insert(piece: string) {
    view?.dispatch(view.state.replaceSelection(piece));
    view?.focus();
  }

  function mount(parent: HTMLElement) {
    const made = untrack(
      () =>
        new EditorView({
          parent,
          doc: text,
          selection: { anchor: text.length },
          extensions: [
            support(language, () => fields),
            history(),
            keymap.of([
              { key: "Tab", run: acceptCompletion },
              ...closeBracketsKeymap,
              ...standardKeymap,
              ...historyKeymap,
            ]),
            EditorView.lineWrapping,
            tooltips({ position: "fixed" }),
            settings.of([]),
            EditorView.updateListener.of(({ docChanged, state, transactions }) => {
              if (docChanged && !transactions.some((each) => each.annotation(fromOutside)))
                oninput(state.doc.toString());
            }),
          ],
        }),
    );
    view = made;
    return () => made.destroy();
  }

  $effect(() => {
    if (!view || text === view.state.doc.toString()) return;
    const annotations = [fromOutside.of(true), Transaction.addToHistory.of(false)];
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text }, annotations });
  });

  $effect(() => {
    const attributes = EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" });
    const extensions = [attributes, placeholderText(placeholder), EditorView.editable.of(!scope.disabled)];
    view?.dispatch({ effects: settings.reconfigure(extensions) });
  });

  // The editor moves the marks along as the text changes, so they are set only when the faults are new.
  const marks = $derived(JSON.stringify(faults.flatMap(({ range, message }) => (range ? [[...range, message]] : []))));

  $effect(() => {
    if (!view) return;
    const end = view.state.doc.length;
    const diagnostics = (JSON.parse(marks) as [number, number, string][]).map(([from, to, message]) => ({
      from: Math.min(from, end),
      to: Math.min(to, end),
      severity: "error" as const,
      message: message.replaceAll("`", ""),
    }));
    view.dispatch(setDiagnostics(view.state, diagnostics));
  });
</script>

<div class={["control", language, { invalid: faults.length > 0 }]} {@attach mount}></div>

<style>
  .control {
    padding: 0;
    cursor: text;
  }
  .invalid,
  .invalid:focus-within {
    border-color: var(--danger);
    outline-color: var(--danger-soft);
  }
  .control :global {
    .cm-editor {
      max-height: 380px;
      outline: none;
    }
    .cm-scroller {
      font: var(--text-sm) / 20px var(--font-mono);
    }
    .cm-content {
      outline: none;
      caret-color: var(--text);
    }
    .cm-line {
      padding: 0 9px;
    }
    .cm-placeholder {
      color: var(--text-muted);
      opacity: 0.9;
    }
    .tag {
      border-radius: 3px;
      background: var(--accent-soft);
      color: var(--accent);
    }
    .cm-tooltip {
      border: 1px solid var(--border);
      border-radius: 8px;
      background: var(--raised);
      box-shadow: var(--shadow);
      color: var(--text);
      font-size: var(--text-sm);
    }
    .cm-tooltip.cm-tooltip-autocomplete > ul {
      max-width: 360px;
      max-height: 220px;
      padding: 4px;
      font-family: var(--font-mono);
    }
    .cm-tooltip.cm-tooltip-autocomplete > ul > li {
      padding: 4px 8px;
      border-radius: 5px;
    }
    .cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected] {
      background: var(--hover);
      color: inherit;
    }
    .cm-completionDetail {
      color: var(--text-muted);
      font-style: normal;
    }
    .cm-completionMatchedText {
      color: var(--accent);
      text-decoration: none;
    }
    .cm-diagnostic {
      max-width: 320px;
      margin: 0;
      border: 0;
    }
  }
  :is(.prompt, .code) :global(.cm-editor .cm-content) {
    min-height: 108px;
  }
  .prompt :global(.cm-editor .cm-scroller) {
    font: var(--text-md) / 20px var(--font);
  }
</style>
