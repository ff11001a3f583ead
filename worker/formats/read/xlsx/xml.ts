import { StringDecoder } from "node:string_decoder";
import { Parser } from "htmlparser2";
import { evenChunks } from "../../bytes.ts";
import { rowTooLarge, type Source } from "../../contract.ts";
import { KIB, MAX_ROW_BYTES } from "../../limits.ts";

export type Attributes = Record<string, string | undefined>;

/** Names come without their prefix. `text` is what the element holds after its last child. */
export interface Visitor {
  open?(name: string, attributes: Attributes): void;
  close?(name: string, text: string): void;
}

/** Small, so that the rows made of one chunk die young. */
const XML_CHUNK_BYTES = 32 * KIB;

const local = (name: string) => name.slice(name.indexOf(":") + 1);

/** Takes the visitor through an XML file, and pauses after each chunk. */
export async function* walk(source: Source | undefined, { open, close }: Visitor): AsyncGenerator<void, void> {
  let text = "";
  let sinceTag = 0;
  const parser = new Parser(
    {
      onopentag: (name, attributes) => ((text = ""), open?.(local(name), attributes)),
      ontext: (more) => (text += more),
      onclosetag: (name) => (close?.(local(name), text), (text = ""), (sinceTag = 0)),
    },
    { xmlMode: true },
  );
  const decoder = new StringDecoder();
  for await (const chunk of evenChunks(source?.chunks() ?? [], XML_CHUNK_BYTES)) {
    if ((sinceTag += chunk.length) > MAX_ROW_BYTES) throw rowTooLarge("A cell");
    parser.write(decoder.write(chunk));
    yield;
  }
}

/** The attributes of each element whose `parent/name` matches. */
export async function elementsOf(source: Source | undefined, wanted: RegExp): Promise<Attributes[]> {
  const [path, found]: [string[], Attributes[]] = [[], []];
  const open = (name: string, attributes: Attributes) => {
    if (wanted.test(`${path.at(-1)}/${name}`) && found.length < 100_000) found.push(attributes);
    path.push(name);
  };
  await Array.fromAsync(walk(source, { open, close: () => path.pop() }));
  return found;
}

/** Gathers the pieces of a string, less its phonetic reading. Excel writes a control character as `_x000D_`. */
export class RichText {
  #text = "";
  #before = "";

  open(name: string): void {
    if (name === "rPh") this.#before = this.#text;
  }

  close(name: string, text: string): void {
    if (name === "t") this.#text += text;
    else if (name === "rPh") this.#text = this.#before;
  }

  take(more = ""): string {
    const text = this.#text + more;
    this.#text = "";
    return text.replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
  }
}
