import { api } from "#lib/api/client.ts";
import type { ChatEvent, Turn } from "#worker/pipeline/turn.ts";
import type { Editor } from "../state/editor.svelte.ts";

/** The pipeline's chat, kept up to date from the socket. Create it while a component initialises. */
export class Transcript {
  turns = $state.raw<Turn[]>();
  error = $state.raw<unknown>();
  readonly #editor: Editor;
  /** Events that arrive during a load are applied again after it, since the reply may be older than they are. */
  #during: ChatEvent[] | undefined;

  constructor(editor: Editor) {
    this.#editor = editor;
    $effect(() => {
      void this.load();
      return editor.session.listen((news) => {
        if (news.type === "snapshot") void this.load();
        if (news.type === "event" && news.topic === "chat") this.#hear(news.data as ChatEvent);
      });
    });
  }

  get running(): boolean {
    return this.turns?.at(-1)?.status === "running";
  }

  readonly load = async (): Promise<void> => {
    const during: ChatEvent[] = (this.#during = []);
    try {
      const { items } = await api("GET W/pipelines/:pipeline/chat", { ...this.#editor.at, limit: 200 });
      if (this.#during !== during) return;
      this.turns = during.reduce(advance, items);
      this.error = undefined;
    } catch (error) {
      this.error = error;
    }
    if (this.#during === during) this.#during = undefined;
  };

  async send(text: string, selected: string[], model?: string): Promise<void> {
    await this.#editor.saved();
    const turn = await api("POST W/pipelines/:pipeline/chat", { ...this.#editor.at, text, selected, model });
    if (!this.turns?.some(({ id }) => id === turn.id)) this.#hear({ type: "turn", turn });
  }

  #hear(event: ChatEvent): void {
    this.#during?.push(event);
    this.turns &&= advance(this.turns, event);
  }
}

function advance(turns: Turn[], event: ChatEvent): Turn[] {
  if (event.type === "cleared") return [];
  if (event.type === "writing")
    return turns.map((turn) => (turn.id === event.turn ? { ...turn, writing: event.text } : turn));
  const index = turns.findIndex(({ id }) => id === event.turn.id);
  return index < 0 ? [...turns, event.turn] : turns.with(index, event.turn);
}
