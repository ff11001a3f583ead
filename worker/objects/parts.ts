import { parseJson } from "../fields/values.ts";
import { Refusal, type RefusalBody, type RefusalStatus } from "../pipeline/refusal.ts";

/**
 * An object is made of parts, each a class with one job and its own tables. Calls to them travel as JSON text,
 * which carries exact numbers and refusals, and reads `undefined` in a list as null. An argument that is bytes
 * travels beside the text.
 */
export type Remote<Parts> = {
  [Name in keyof Parts]: {
    [Method in keyof Parts[Name]]: Parts[Name][Method] extends (...args: infer Args) => infer Result
      ? (...args: Args) => Promise<Awaited<Result>>
      : never;
  };
};

type Answer = { value?: unknown } | { status: RefusalStatus; refusal: RefusalBody };

/** The arguments that are bytes, by their place. */
export type Binary = Record<number, Uint8Array>;

interface PartsStub {
  call(part: string, method: string, args: string | Uint8Array, binary: Binary): Promise<string>;
}

const proxy = (get: (name: string) => unknown): unknown =>
  new Proxy({}, { get: (_target, name) => (typeof name === "string" && name !== "then" ? get(name) : undefined) });

/** A call carries 32 MiB, in which a text with one wide character takes two bytes for each. */
const packed = (json: string): string | Uint8Array => (json.length > 2 ** 23 ? new TextEncoder().encode(json) : json);

/** Takes a fresh stub for each call, since one that has thrown stays broken. */
export const remote = <Parts>(stub: () => PartsStub): Remote<Parts> =>
  proxy((part) =>
    proxy((method) => async (...args: unknown[]) => {
      const binary: Binary = {};
      const plain = args.map((arg, at) => (arg instanceof Uint8Array ? void (binary[at] = arg) : arg));
      const answer = parseJson<Answer>(
        await stub().call(part, method, packed(JSON.stringify({ ...plain, length: args.length })), binary),
      );
      if (!("refusal" in answer)) return answer.value;
      throw new Refusal(answer.status, answer.refusal.code, answer.refusal.message, answer.refusal.problems);
    }),
  ) as Remote<Parts>;

/** The object's side of `remote`. */
export async function answer(
  parts: object,
  part: string,
  method: string,
  args: string | Uint8Array,
  binary: Binary,
): Promise<string> {
  const target = Reflect.get(parts, part) as object;
  try {
    const value: unknown = await Reflect.apply(
      Reflect.get(target, method),
      target,
      Array.from(
        parseJson<ArrayLike<unknown>>(typeof args === "string" ? args : new TextDecoder().decode(args)),
        (arg, at) => binary[at] ?? arg,
      ),
    );
    return JSON.stringify({ value });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return JSON.stringify({ status: error.status, refusal: error.body });
  }
}
