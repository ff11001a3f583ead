import { expect, test } from "vitest";
import { apply, onTexts } from "./harness.ts";

test.each([
  ["auto", "First \\boxed{1}, then \\boxed{\\frac{a}{b}}.", "\\frac{a}{b}"],
  ["auto", "<think>The answer is 1.</think>So **the answer is:** $3.50. Thanks", "$3.50"],
  ["auto", "#### Step 1\nShe has 10-3 left, so 1,250 in all.", "1250"],
  ["auto", "所以答案是 18。", "18"],
  ["auto", "<think>Perhaps 4", null],
  ["number", "Answer: -$1,200.50 a year", "-1200.50"],
  ["choice", "A is tempting, but the answer is (C).", "C"],
  ["auto", "To get the answer: double 21.\nThat makes 42", "42"],
  ["auto", "The answer is 42, because 6 × 7.", "42"],
  ["boxed", "It is 4.", null],
])("M2 extract_answer %s from %s", async (pick, text, answer) => {
  expect((await onTexts("extract_answer", { pick }, [text])).rows[0].final_answer).toBe(answer);
});

const SAME = [
  ["$1,200.00", 1200],
  ["\\dfrac12", "0.5"],
  ["1 1/2", "3/2"],
  ["50\\%", "0.5"],
  ["18 dollars", "So\n#### 18"],
  ["2\\sqrt{2}", "\\sqrt{8}"],
  ["x = 2\\pi", "pi*2"],
  ["(x+1)^2", "x^2+2x+1"],
  ["\\left(1, \\frac{1}{2}\\right)", "(1,0.5)"],
  ["2 million", "2e6"],
  ["(B)", "b"],
  ["-2^2", "-4"],
];
const DIFFERENT = [
  ["0.333", "1/3"],
  ["-5", "5"],
  ["5 km", "5 cm"],
  ["5x", "5"],
  ["5 squared", "5"],
  ["no", "on"],
  ["(1,2)", "[1,2]"],
  ["(1,2)", "(2,1)"],
  ["1 2", "12"],
  ["1/0", "2/0"],
  ["8123456789012345670", "8123456789012345671"],
  [null, "0"],
  ["(".repeat(900), "1"],
];

test("verify_answer compares values, not spellings", async () => {
  const { rows } = await apply(
    "verify_answer",
    { field: "a", expected: "b" },
    [...SAME, ...DIFFERENT].map(([a, b]) => ({ a, b })),
  );
  expect(rows.filter(({ correct }) => correct).map(({ a, b }) => [a, b])).toEqual(SAME);
  expect(rows).toHaveLength(SAME.length + DIFFERENT.length);
});

test("a vote counts missing answers in its share, and a tie goes to the earliest", async () => {
  const input = [{ xs: [null, "3", "2", "2.0", "3"] }, { xs: ["1", "2", "3"] }, { xs: [null] }];
  expect(await apply("vote", { field: "xs", min_share: 0.4 }, input)).toMatchObject({
    rows: [{ majority: "3", majority_share: 0.4, majority_index: 1 }],
    dropped: ["Only 1 of 3 answers agree.", "`xs` holds no answer."],
  });
});
