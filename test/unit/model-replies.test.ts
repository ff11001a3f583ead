import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InvalidReply } from "../../worker/models/contract.ts";
import { foldText, quoteFinder } from "../../worker/operators/model/quotes.ts";
import { readObject } from "../../worker/operators/model/reply.ts";

const seeded = { seed: 5, numRuns: 500 };
const anyObject = (text) => readObject(text, (object) => object);
const withKey = (object) => {
  if (!("result" in object)) throw new InvalidReply("No result.");
  return object;
};

describe("reading a reply", () => {
  test("M1 JSON in a fence, with another fence inside one of its strings", () => {
    const value = { code: 'Run:\n```js\nif (a) { say("}") }\n```' };
    expect(anyObject(`Here it is:\n\`\`\`json\n${JSON.stringify(value)}\n\`\`\`\nAnything else?`)).toEqual(value);
  });

  test("F1 a long number keeps its digits", () => {
    expect(JSON.stringify(anyObject('{"id": 8123456789012345671}'))).toBe('{"id":8123456789012345671}');
  });

  test("a correction wins over the first attempt, and an aside does not", () => {
    expect(readObject('{"result": 1} No, rather {"result": 2}, unlike {"other": 3}.', withKey)).toEqual({ result: 2 });
  });

  test("a line break typed inside a string is read as one", () => {
    expect(anyObject('{\n"reason": "Short.\n\tWrong."\n}')).toEqual({ reason: "Short.\n\tWrong." });
  });

  test.each([
    ["four", /no JSON object/],
    ['{"result": 1,}', /not valid JSON/],
    ['{"result": "cut', /no JSON object/],
  ])("%s is refused with its cause", (text, cause) => expect(() => anyObject(text)).toThrow(cause));

  test("any object is found amid any prose", () => {
    const pieces = [
      "Sure",
      " ",
      "\n",
      "```",
      "```json\n",
      "{x}",
      "{{ a }}",
      "}",
      "{ so",
      '"',
      "it's",
      "答案：",
      "\\",
      "[1]",
    ];
    const prose = fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((parts) => parts.join(""));
    fc.assert(
      fc.property(prose, fc.jsonValue(), fc.constantFrom(0, 2), prose, (before, result, indent, after) => {
        const json = JSON.stringify({ result }, null, indent);
        expect(JSON.parse(JSON.stringify(readObject(before + json + after, withKey)))).toEqual(JSON.parse(json));
      }),
      seeded,
    );
  });

  test("a damaged reply gives an object or InvalidReply, and nothing else", async () => {
    const junk = fc.string({ unit: fc.constantFrom(...'{}[]"\\,:e1 \n'), maxLength: 4 });
    await fc.assert(
      fc.asyncProperty(fc.jsonValue(), fc.nat(), fc.nat(3), junk, async (result, at, removed, added) => {
        const json = JSON.stringify({ result });
        const text = json.slice(0, at % json.length) + added + json.slice((at % json.length) + removed);
        const outcome = Promise.try(anyObject, text).catch((error) =>
          error instanceof InvalidReply ? {} : error.name,
        );
        expect(await outcome).toBeTypeOf("object");
      }),
      seeded,
    );
  });
});

describe("finding a quotation", () => {
  test("case, spacing, ligatures and quotation marks may differ, and the source's own characters come back", () => {
    const source = "He said: “The ﬁrst   tide\nis at six.” 😀 Then he left.";
    const { start, end } = quoteFinder(source)('"the first tide is at six." 😀');
    expect(source.slice(start, end)).toBe("“The ﬁrst   tide\nis at six.” 😀");
    expect(quoteFinder(source)("The first tide is at seven")).toBeUndefined();
  });

  test("any stretch of any text is found", () => {
    fc.assert(
      fc.property(fc.array(fc.string({ unit: "grapheme", maxLength: 3 })), fc.nat(5), (parts, from) => {
        const quote = parts.slice(from, from + 3).join("");
        expect(Boolean(quoteFinder(parts.join(""))(quote))).toBe(Boolean(foldText(quote)));
      }),
      seeded,
    );
  });
});
