export interface Detector {
  /** Every repeat is bounded or follows a fixed mark, so that the native engine stays linear. */
  pattern: RegExp;
  /** A cheaper test that most texts fail. */
  sign: RegExp;
  /** Tells a real one from something of the same look. */
  check?(found: string): boolean;
}

const digitsOf = (text: string): number[] => Array.from(text.replace(/\D/g, ""), Number);

const passesLuhn = (found: string): boolean =>
  digitsOf(found)
    .reverse()
    .reduce((sum, digit, at) => sum + (at % 2 ? ((digit * 2) % 10) + (digit > 4 ? 1 : 0) : digit), 0) %
    10 ===
  0;

/** A word in capitals after it, such as a currency, looks like one more group. */
const isIban = (found: string): boolean => passesMod97(found) || passesMod97(found.replace(/ [A-Z]+$/, ""));

function passesMod97(found: string): boolean {
  const plain = found.replaceAll(" ", "");
  return (
    BigInt((plain.slice(4) + plain.slice(0, 4)).replace(/[A-Z]/g, (letter) => String(parseInt(letter, 36)))) % 97n ===
    1n
  );
}

/** A Chinese resident's number ends in an ISO 7064 check digit. */
const isNationalId = (found: string): boolean =>
  found.includes("-") ||
  Array.from(found).reduce((sum, char) => (sum * 2 + (/x/i.test(char) ? 10 : Number(char))) % 11, 0) === 1;

const number = (...forms: string[]): RegExp =>
  new RegExp(String.raw`(?<![\w+]|\d[.,-])(?:${forms.join("|")})(?![\w]|[.,-]\d)`, "g");

const LETTER = String.raw`\p{sc=Latin}\p{sc=Cyrillic}\d`;
const OCTET = String.raw`(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`;
const HEX = "[\\da-fA-F]{1,4}";
const DIGITS = /\d\d/;

/** In the order in which they are applied: the more particular first. */
export const DETECTORS = {
  secret: {
    sign: /-----BEGIN|[sr]k[-_]|gh[pousr]_|github_pat|xox|A[KS]IA|AIza|hf_|whsec_|eyJ/,
    pattern:
      /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:[^-]|-(?!----)){0,20000}(?:-----END [A-Z ]{0,20}PRIVATE KEY-----)?|(?<![\w-])(?:(?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|xox[abprs]-|AIza|hf_|whsec_)[\w-]{20,}|A[KS]IA[A-Z\d]{16}\b|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,})/g,
    check: (found) => /[\dA-Z]/.test(found),
  },
  email: {
    sign: /@/,
    pattern: new RegExp(
      String.raw`[${LETTER}_][${LETTER}._%+'\-]{0,63}@(?:[${LETTER}\-]{1,63}\.){1,8}[a-zA-Z]{2,24}`,
      "gu",
    ),
  },
  iban: { sign: DIGITS, pattern: /\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?\b/g, check: isIban },
  id: {
    sign: DIGITS,
    pattern: number(
      String.raw`(?!000|666|9)\d{3}-\d\d-\d{4}`,
      String.raw`[1-9]\d{5}(?:19|20)\d\d[01]\d[0-3]\d{4}[\dXx]`,
    ),
    check: isNationalId,
  },
  card: {
    sign: DIGITS,
    pattern: number(String.raw`[2-6]\d{3}(?:[ -]?\d{4}){3}`, String.raw`3\d{3}[ -]?\d{6}[ -]?\d{4,5}`),
    check: passesLuhn,
  },
  ip: {
    sign: /\d\.\d|::|:[\da-f]{1,4}:/i,
    pattern: new RegExp(
      String.raw`(?<![\w.])${OCTET}(?:\.${OCTET}){3}(?!\w|\.\d)|(?<![\w:])(?:(?:${HEX}:){7}${HEX}|[\da-fA-F]{4}:(?:${HEX}:){0,5}(?::${HEX}){1,6})(?![\w:])`,
      "g",
    ),
  },
  phone: {
    sign: DIGITS,
    pattern: number(
      String.raw`\+[1-9](?:[ .-]?\(\d{1,4}\))?(?:[ .-]?\d|[ .-]?\(\d{1,4}\)){6,14}`,
      String.raw`(?:1[ .-])?(?:\(\d{3}\) ?\d{3}[ .-]?|\d{3}[.-]\d{3}[.-]|[2-9]\d\d \d{3} (?=\d{4}))\d{4}`,
      String.raw`1[3-9]\d[ -]?\d{4}[ -]?\d{4}`,
      String.raw`(?:0[1-9]\d{0,3}[ -]|\(0[1-9]\d{0,3}\) ?)\d{3,4}[ -]?\d{3,4}`,
      String.raw`0[1-9](?:[ .]\d\d){4}`,
    ),
    check: (found) => digitsOf(found).length >= 9,
  },
} satisfies Record<string, Detector>;
