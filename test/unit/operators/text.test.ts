import fc from "fast-check";
import { expect, test } from "vitest";
import { countWords } from "../../../worker/fields/words.ts";
import { splitText } from "../../../worker/operators/text/pieces.ts";
import { apply, onTexts } from "./harness.ts";

const ENGLISH =
  "The harbour wakes before the town does. Boats come in with the night's catch, and buyers walk along the quay with lamps. " +
  "By seven the best fish has been sold, packed in ice and sent inland. Those who arrive later must make do with crabs, " +
  "which nobody here thinks much of, although visitors pay well for them.";
const CHINESE =
  "港口总是比小镇醒得更早。渔船带着夜里的收获陆续靠岸，买家提着灯沿着码头慢慢挑选。到了七点，最好的鱼已经卖完，装进冰块运往内陆。" +
  "来得晚的人只能将就着买些螃蟹，本地人并不看重这种东西，不过外地游客却愿意为它付出很高的价钱。";

test.each([
  ["html", "if a < b and c > d", "if a < b and c > d"],
  ["html", "a<b and c>d <help@example.com> 1<2", "a<b and c>d <help@example.com> 1<2"],
  ["html", "<p>one</p><p>two</p>", "one\ntwo"],
  [
    "html",
    '<!DOCTYPE html><style>p{}</style><SCRIPT>if (a<b) "</p>"</script>un<b title="a>b">bro</b>ken<!-- <p> -->',
    "unbroken",
  ],
  ["html", "<td nowrap>a</td><td>&lt;b&gt; &#233;</td><br/>x?a=1&copy=2", "a <b> é\nx?a=1&copy=2"],
  ["html", "List<String> x<div odd>y<note>z</note></div><script odd>bad()</script>", "List<String> x\nyz"],
  ["urls", "see HTTPS://example.com/a?b=c, then", "see  then"],
  ["emoji", "a👩‍👩‍👧b🇫🇷c👍🏽d1️⃣e❤️ 2 # © →", "abcde 2 # © →"],
  ["whitespace", "\u00A0a \t\n b\u3000", "a b"],
  ["lines", "a  b \r\n\r\n\r\n c", "a b\n\nc"],
  ["unicode", "ﬁ\u200Bne\0 Ａ", "fine A"],
])("X3 clean %s: %s", async (step, text, cleaned) => {
  expect((await onTexts("clean", { steps: [step] }, [text, null])).texts).toEqual([cleaned, null]);
});

test("text built to make the built-in patterns backtrack goes through", async () => {
  const texts = ['<a b="', "<a b=c ", "<a ", "<!--", "<script>", "a.", "1 ", "sk-", "a@", "+1(", "eyJ"].map((part) =>
    part.repeat(10_000),
  );
  for (const [name, params] of [
    ["clean", { steps: ["html", "lines"] }],
    ["redact", {}],
    ["extract_answer", {}],
    ["chunk", {}],
  ]) {
    expect((await onTexts(name, params, texts)).failed).toEqual([]);
  }
});

test("X1 Chinese is judged by its words, as English is", async () => {
  const texts = [ENGLISH, CHINESE, "很好", null];
  expect(await onTexts("length_filter", { min: 40, max: 80 }, texts)).toMatchObject({
    texts: [ENGLISH, CHINESE],
    dropped: ["`text` has fewer than 40 words.", "`text` is null."],
  });
  const loops = ["The boats come in at dawn. ".repeat(12), "渔船在黎明时分靠岸。".repeat(12)];
  for (const preset of ["prose", "repetition"]) {
    const { texts: kept, dropped } = await onTexts("quality_filter", { preset }, [ENGLISH, CHINESE, ...loops]);
    expect(kept).toEqual([ENGLISH, CHINESE]);
    for (const reason of dropped) expect(reason).toMatch(/max_repeated|max_top_pair/);
  }
});

test("quality rules name themselves, and can be changed", async () => {
  const source = "function add(a, b) {\n  return a + b;\n}\n";
  const { texts, dropped } = await onTexts("quality_filter", { preset: "code" }, [
    source,
    "a = 1; ".repeat(200),
    `// @generated\n${source}`,
  ]);
  expect([texts, dropped]).toEqual([
    [source],
    ["Breaks `max_line_length` (1000) with 1399.", "Breaks `max_generated` (0) with 1."],
  ]);
  expect(
    (await onTexts("quality_filter", { rules: { min_words: 3, min_sentences: false } }, ["Short but fine"])).dropped,
  ).toEqual([]);
});

test.each([0, 300])("listed words match whole, among %i others", async (count) => {
  const words = ["ass", "free  money", "垃圾", "c++", ...Array.from({ length: count }, (_, at) => `other${at}`)];
  const { texts } = await onTexts("pattern_filter", { words }, [
    "A class act",
    "An ASS.",
    "free\nmoney",
    "这是垃圾邮件",
    "I like C++",
  ]);
  expect(texts).toEqual(["A class act"]);
});

test("redact finds what is personal and leaves other numbers", async () => {
  const plain =
    "On 2027-01-04 at 10:30:15, order 1234567890 cost 1,234,567.89; v1.2.3; std::vector; 4111 1111 1111 1112";
  const personal = `a.b@example.com, (202) 555-0143, 电话13800138000, 4111 1111 1111 1111, 192.0.2.1. 2001:db8::1 GB82 WEST 1234 5698 7654 32, BE68 5390 0754 7034 EUR, 123-45-6789 ghp_${"A1".repeat(18)}`;
  expect((await onTexts("redact", {}, [plain, personal])).texts).toEqual([
    plain,
    "[EMAIL], [PHONE], 电话[PHONE], [CARD], [IP]. [IP] [IBAN], [IBAN], [ID] [SECRET]",
  ]);
});

test("redact finds a card or an IBAN beside other groups of its look", async () => {
  const texts = ["Paid in 2026 4111 1111 1111 1111", "Ref AB12 GB82 WEST 1234 5698 7654 32"];
  expect((await onTexts("redact", {}, texts)).texts).toEqual(["Paid in 2026 [CARD]", "Ref AB12 [IBAN]"]);
});

test("pieces stay within their size and leave out nothing but whitespace", () => {
  const text = fc
    .array(fc.constantFrom("ab", "c. ", " ", "\n\n", "😀", "天气。", "\f"), { maxLength: 60, size: "max" })
    .map((parts) => parts.join(""));
  const holds = (whole, size, unit, share) => {
    const pieces = splitText(whole, { size, unit, overlap: Math.floor(size * share) });
    const covered = whole.split("").filter((_, at) => !pieces.some(({ start, end }) => start <= at && at < end));
    expect(covered.join("").trim()).toBe("");
    for (const piece of pieces.map(({ start, end }) => whole.slice(start, end))) {
      expect(piece.isWellFormed() && piece !== "").toBe(true);
      if (unit === "chars" || !whole.includes("。"))
        expect(unit === "chars" ? piece.length : countWords(piece)).toBeLessThanOrEqual(size);
    }
  };
  fc.assert(
    fc.property(
      text,
      fc.integer({ min: 2, max: 20 }),
      fc.constantFrom("words", "chars"),
      fc.constantFrom(0, 0.25, 0.5),
      holds,
    ),
    { seed: 5, numRuns: 500 },
  );
});

test("a chunk carries its file and pages, and an id that other rows do not change", async () => {
  const file = { $file: "d/files/abc", name: "a.pdf", type: "application/pdf", size: 1 };
  const book = { file, text: "One two three.\fFour\ffive six seven eight." };
  const { rows } = await apply("chunk", { field: "text", size: 5 }, [book]);
  expect(rows).toMatchObject([
    { file, text: "One two three.\fFour", pages: [1, 2] },
    { file, pages: [3] },
  ]);
  const again = await apply("chunk", { field: "text", size: 5 }, [{ file, text: "Other" }, book]);
  expect(again.rows.slice(1)).toEqual(rows);
  expect((await apply("chunk", { field: "text" }, [{ file, page: 7, text: "Page" }])).rows[0].pages).toEqual([7]);
});

test.each([
  ["exact", "Late winter!", ["spring", "late  winter"], 1],
  ["exact", "-5", "5", 0],
  ["f1", "a b c d", "a b", 2 / 3],
  ["bleu", "a b c d", "a b c e", ((3 / 4) * (3 / 4) * (2 / 3) * (1 / 2)) ** 0.25],
  ["bleu", null, "a", 0],
])("%s of %s against %s", async (metric, text, gold, score) => {
  expect(
    (await apply("compare", { field: "text", reference: "gold", metric }, [{ text, gold }])).rows[0][metric],
  ).toBeCloseTo(score);
});

test("decontaminate sees through case and punctuation, and a short reference matches only its equal", async () => {
  const rows = (...texts) => texts.map((text) => ({ text }));
  const input = {
    in: rows(`Q: ${ENGLISH.slice(40, 140).toUpperCase()}`, CHINESE.slice(12), "Yes!", "Yes, it is", null),
    reference: rows(ENGLISH, CHINESE, "yes"),
  };
  expect((await apply("decontaminate", { field: "text" }, input)).rows).toEqual(rows("Yes, it is", null));
});
