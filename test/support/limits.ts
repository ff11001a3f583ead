import { expect, test } from "vitest";

export const MIB = 2 ** 20;

export const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));

export const named = (count, value) => Object.fromEntries(times(count, (n) => [`f${n}`, value]));

/** Lists within lists, this many levels deep. */
export const nested = (levels) => (levels === 0 ? 1 : [nested(levels - 1)]);

/** What `make` gives of a text so long that the whole has this many characters as JSON. */
export const sized = (chars, make = (text): any => ({ text })) =>
  make("x".repeat(chars - JSON.stringify(make("")).length));

/**
 * A test for each `[limit, most, refusal, attempt]` of docs/limits.md. `attempt(size)` checks its own result. It must
 * pass at `most`, and be refused in those words at one more. Where a limit is stated roughly, `most` is two sizes.
 */
export function fromBothSides(limits) {
  test.for(limits)("%s", async ([, most, refusal, attempt]: any) => {
    const [within, past = within + 1] = [most].flat();
    await attempt(within);
    const error = await Promise.try(attempt, past).then(
      () => expect.fail(`${past} was not refused.`),
      (thrown) => thrown,
    );
    if (error.name === "AssertionError") throw error;
    expect(error.message).toMatch(refusal);
  });
}
