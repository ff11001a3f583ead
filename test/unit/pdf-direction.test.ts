import { expect, test } from "vitest";
import { inReadingOrder } from "../../worker/formats/pdf/direction.ts";

const back = (word) => Array.from(word).toReversed().join("");

/** The characters of words that stand from left to right. */
const standing = (...words) => Array.from(words.join(" "), (char, x) => (char === " " ? { char } : { char, x }));

test.each([
  ["שלום עולם 2020 עם Linux חדש.", standing(back("חדש."), "Linux", back("עם"), "2020", back("עולם"), back("שלום"))],
  ["Hello مرحبا بالعالم my friends", standing("Hello", back("بالعالم"), back("مرحبا"), "my", "friends")],
])("%s is read in order, whichever way its characters come", (text, line) => {
  expect(inReadingOrder(line)).toBe(text);
  expect(inReadingOrder(line.toReversed())).toBe(text);
});
