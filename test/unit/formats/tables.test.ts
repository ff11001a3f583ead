import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { csvOf, xlsxOf } from "../../support/files.ts";
import { read, rowsIn } from "./harness.ts";

const column = async (cells, settings) =>
  (await rowsIn("a.csv", `id;value\n${cells.map((cell, i) => `${i};${cell}\n`).join("")}`, settings)).map(
    ({ value }) => value,
  );

describe("types", () => {
  test("F4: a column is a number only if no value loses anything by it", async () => {
    expect(await rowsIn("a.csv", "zip,country,stars\n00420,NA,4\n")).toEqual([
      { zip: "00420", country: "NA", stars: 4 },
    ]);
  });

  test.each([
    [
      ["1", "", "-2.50", "1e-05"],
      [1, null, -2.5, 0.00001],
    ],
    [
      ["1", "007"],
      ["1", "007"],
    ],
    [
      ["+4930123", "12E3"],
      ["+4930123", "12E3"],
    ],
    [
      ["1.1", "1.9", "1.10"],
      ["1.1", "1.9", "1.10"],
    ],
    [
      ["TRUE", "false", ""],
      [true, false, null],
    ],
    [
      ["3,5", "1.234,25", "7"],
      [3.5, 1234.25, 7],
    ],
    [
      ["1,234.5", "2,000"],
      [1234.5, 2000],
    ],
  ])("%j gives %j", async (cells, values) => expect(await column(cells)).toEqual(values));

  test("F5: the last of 60,000 rows decides the type too", async () => {
    const values = await column([...Array(60_000).fill("1.50"), "none"]);
    expect([values[0], values.at(-1)]).toEqual(["1.50", "none"]);
  });

  test("F6: 2,125 stays text, with the setting that settles it", async () => {
    expect(await read("a.tsv", "n\tid\n2,125\t1\n")).toMatchObject({
      rows: [{ n: "2,125" }],
      notes: expect.stringContaining("`decimal`"),
    });
    expect(await column(["2,125"], { decimal: "point" })).toEqual([2125]);
    expect(await column(["2,125"], { decimal: "comma" })).toEqual([2.125]);
  });

  test("F4: a last zero is padding only where all fractions are as long", async () => {
    expect(await column(["1.10", "1.25", "3"])).toEqual([1.1, 1.25, 3]);
    expect(await column(["1.10", "1.2"])).toEqual(["1.10", "1.2"]);
    expect(await column(["1.10", "1.2"], { decimal: "point" })).toEqual([1.1, 1.2]);
  });

  test("a note names what keeps a column of numbers text", async () => {
    expect((await read("a.csv", "id,n\n1,4\n2,n/a\n3,5\n")).notes).toBe(
      '`n` is mostly numbers, but is kept as text because of "n/a".',
    );
    expect(await column(["−1\u00a0234,5", "2"])).toEqual([-1234.5, 2]);
  });

  test("`text` keeps cells as written", async () =>
    expect(await column(["1.0", ""], { text: ["value"] })).toEqual(["1.0", ""]));
});

describe("layout", () => {
  const rows = [
    { item: "Tea", price: 3.5 },
    { item: "Milk", price: 1.25 },
  ];

  test.each(
    Object.entries({
      "F6: semicolons and decimal commas": "item;price\nTea;3,5\nMilk;1,25\n",
      "F6: tabs": "item\tprice\nTea\t3.5\nMilk\t1.25\n",
      "F6: a title": "Prices\nitem,price\nTea,3.5\nMilk,1.25\n",
      "F6: a title from a spreadsheet": "Prices, May;\n;\nitem;price\nTea;3,5\nMilk;1,25\n",
      "F6: a title with a comma, above decimal commas": "Prices, May\nitem;price\nTea;3,5\nMilk;1,25\n",
      "Excel's sep line": "sep=|\nitem|price\nTea|3.5\nMilk|1.25\n",
      "a delimiter at each line's end": "item,price,\nTea,3.5,\n,,\nMilk,1.25,\n",
      "spaces after commas": "item, price\nTea, 3.5\nMilk, 1.25\n",
      "two files joined": "item,price\nTea,3.5\nitem,price\nMilk,1.25\n",
    }),
  )("%s", async (_, text) => expect(await rowsIn("a.csv", text)).toEqual(rows));

  test.each([
    "How many eggs are left after breakfast?\t18\nHow far is it?\t3\n",
    "鸭子每天下多少颗蛋？\t18\n一共需要多少布料？\t3\n",
    "The cat sat on the mat.\tLe chat est sur le tapis.\nIt rains a lot today.\tIl pleut beaucoup.\n",
    "1\t2\n3\t4\n",
  ])("a table with no header keeps its first row: %j", async (text) => {
    const { rows: found, notes } = await read("a.tsv", text);
    expect(found.map(Object.keys)).toEqual([
      ["column_1", "column_2"],
      ["column_1", "column_2"],
    ]);
    expect(notes).toContain("`header`");
  });

  test("where the first line could be either, a note says so and settings settle it", async () => {
    const text = "cat\tchat\ndog\tchien\n";
    expect((await read("a.tsv", text)).notes).toContain("set `header` to false");
    expect(await rowsIn("a.tsv", text, { header: false })).toHaveLength(2);
    expect((await rowsIn("a.tsv", text, { columns: ["en", "fr"] }))[0]).toEqual({ en: "cat", fr: "chat" });
    expect(await rowsIn("a.tsv", text, { columns: ["en", "fr"], header: true })).toEqual([{ en: "dog", fr: "chien" }]);
  });

  test("years and questions can name columns, which keep their order", async () => {
    expect((await read("a.csv", "land,2023,2024\nPeru,1,2\n")).fields).toBe(
      'land: text, "2023": number, "2024": number',
    );
    expect(await rowsIn("a.csv", "How do you like the new menu?\n4\n5\n")).toHaveLength(2);
  });

  test("F8: repeated and missing names lose no column", async () => {
    expect(await rowsIn("a.csv", "a,a,,a_2\n1,2,3,4\n")).toEqual([{ a: 1, a_3: 2, column_3: 3, a_2: 4 }]);
  });

  test("a delimiter that every row has, but not the header, is part of the cells", async () => {
    expect(await rowsIn("a.csv", "id,tags\n1,a;b\n2,c;d\n")).toEqual([
      { id: 1, tags: "a;b" },
      { id: 2, tags: "c;d" },
    ]);
    expect(await rowsIn("a.csv", "Staff,,\nname,city,team\nAda,Oslo,red\n")).toEqual([
      { name: "Ada", city: "Oslo", team: "red" },
    ]);
  });

  test("a small file that would be nearly all nulls is refused", () =>
    expect(read("a.csv", `${Array.from({ length: 1900 }, (_, i) => `c${i}`)}\n${"1\n".repeat(1000)}`)).rejects.toThrow(
      "far fewer cells",
    ));

  test("a header alone gives fields and no rows", async () => {
    expect(await read("a.csv", "id,text\n")).toMatchObject({ rows: [], fields: "id: unknown, text: unknown" });
  });

  test("F6: one column whose cells hold commas is not taken for a title", async () => {
    const text = "text\nHello, world\nGoodbye, now\n";
    await expect(read("a.csv", text)).rejects.toThrow(/Line 1.*`skip`.*`delimiter`/);
    expect(await rowsIn("a.csv", text, { delimiter: "tab" })).toHaveLength(2);
  });

  test("a row that is too long is refused by its line, and one too short is noted", async () => {
    await expect(read("a.csv", `a,b\n${'1,"x\ny"\n'.repeat(40_000)}1,2,3\n`)).rejects.toThrow("Line 80002 has 3 cells");
    expect(await read("a.csv", "a,b\n1,2\n3\n")).toMatchObject({
      rows: [{}, { a: 3, b: null }],
      notes: expect.stringContaining("Line 3"),
    });
  });
});

describe("quotes", () => {
  test("F11: a quote inside an unquoted cell is read as meant", async () => {
    const texts = async (name, text) => (await rowsIn(name, text)).map((row) => row.text);
    expect(await texts("a.csv", 'id,text\n1,a 5" nail\n2,"Stop" she said\n3,"x, y"\n4,"Go" on')).toEqual([
      'a 5" nail',
      '"Stop" she said',
      "x, y",
      '"Go" on',
    ]);
    expect(await texts("a.tsv", 'id\ttext\n1\t"Open\n2\tshut\n')).toEqual(['"Open', "shut"]);
  });

  test("such cells on every line leave the other rows and the line numbers right", async () => {
    const text = `id,text\n${'1,"a" b\n2,"two\nlines"\n'.repeat(15_000)}`;
    expect(Object.keys(Object.groupBy(await rowsIn("a.csv", text), (row) => row.text))).toEqual([
      '"a" b',
      "two\nlines",
    ]);
    await expect(read("a.csv", `${text}3,x,y\n`)).rejects.toThrow("Line 45002 ");
  });

  test("one that is never closed is refused by its line", () =>
    expect(read("a.csv", 'id,text\n1,a\n2,"b\n3,c\n')).rejects.toThrow(/Line 3.*`quotes`/));

  test("stray quotes that would join rows of a TSV are refused, until `quotes` is set", async () => {
    const text = 'id\ttext\n1\t"Open\n2\tshut"\n';
    await expect(read("a.tsv", text)).rejects.toThrow(/Line 2.*`quotes`/);
    expect(await rowsIn("a.tsv", text, { quotes: false })).toHaveLength(2);
  });

  test("any text comes back from a well-formed file", () => {
    const cell = fc.string({ unit: fc.constantFrom("a", " ", '"', ",", ";", "\n", "é"), maxLength: 6 });
    return fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(cell, cell), { minLength: 1 }), async (pairs) => {
        const records = pairs.map((pair, id) => [String(id), ...pair]);
        const rows = await rowsIn("a.csv", csvOf([["id", "x", "y"], ...records]), { text: ["*"] });
        expect(rows.map(Object.values)).toEqual(records);
      }),
      { seed: 3, numRuns: 200 },
    );
  });
});

describe("encodings", () => {
  test("a letter of Windows-1252 far into the file is still read", async () => {
    const rows = await rowsIn("a.csv", Buffer.from(`id,name\n${"1,plain\n".repeat(50_000)}2,José\n`, "latin1"));
    expect(rows.at(-1).name).toBe("José");
  });

  test("a few Western letters are not taken for another alphabet, and a few of another are not guessed at", async () => {
    expect(await rowsIn("a.csv", Buffer.from("id,text\n0,São\n", "latin1"))).toEqual([{ id: 0, text: "São" }]);
    await expect(read("a.csv", Buffer.from("id,text\n1,\xce\xca\xcc\xe2\n", "latin1"))).rejects.toThrow(
      "Set `encoding`",
    );
  });

  test("a bad byte in UTF-8 is refused by its line", async () => {
    const bytes = Buffer.concat([Buffer.from(`id,name\n${"1,é\n".repeat(80_000)}2,`), Buffer.of(0xe9, 10)]);
    await expect(read("a.csv", bytes)).rejects.toThrow(/Line 80002 is not valid UTF-8.*`encoding`/);
  });

  test("`encoding` settles it", async () => {
    const bytes = Buffer.concat([Buffer.from("id,text\n1,"), Buffer.from("cecacce2", "hex")]);
    expect(await rowsIn("a.csv", bytes, { encoding: "gb18030" })).toEqual([{ id: 1, text: "问题" }]);
    await expect(read("a.csv", bytes, { encoding: "none" })).rejects.toThrow("not supported");
  });
});

describe("XLSX", () => {
  const book = xlsxOf({
    Empty: [],
    Sales: [["Sales in May"], [], ["day", "at", "sum"], [new Date("2024-05-01"), new Date("2024-05-01T12:30:00Z"), 3]],
    Other: [["n"], [1]],
  });

  test("reads the first sheet that has cells, below its title, and names the others", async () => {
    const { rows, notes } = await read("a.xlsx", book);
    expect(rows).toEqual([{ day: "2024-05-01", at: "2024-05-01T12:30:00", sum: 3 }]);
    expect(notes).toMatch(/`sheet` to one of: Empty, Other/);
  });

  test("`sheet` picks another", async () => {
    expect(await rowsIn("a.xlsx", book, { sheet: "Other" })).toEqual([{ n: 1 }]);
    await expect(read("a.xlsx", book, { sheet: "Othre" })).rejects.toThrow("Did you mean `Other`?");
  });

  test("a stray cell far from the table is kept, at no cost", async () => {
    const records = Object.assign([["a"], ...Array(200).fill([1])], { 1_000_000: [null, null, "stray"] });
    expect((await rowsIn("a.xlsx", xlsxOf({ S: records }))).slice(199)).toEqual([
      { a: 1 },
      { a: null, column_3: "stray" },
    ]);
  });

  test("reads shared and styled text, padded numbers and formulas", async () => {
    const cells = `<c t="s"><v>0</v></c><c s="2"><v>420</v></c><c><f>1+1</f><v>2</v></c><c r="D2" t="e"><f>1/0</f><v>#DIV/0!</v></c>`;
    const strings =
      '<sst><si><r><t>a &amp; </t></r><r><t xml:space="preserve">b_x000D_</t></r><rPh><t>ruby</t></rPh></si></sst>';
    const { rows, notes } = await read(
      "a.xlsx",
      xlsxOf({ S: [["text", "zip", "sum", "bad"], cells] }, { "xl/sharedStrings.xml": strings }),
    );
    expect(rows).toEqual([{ text: "a & b\r", zip: "00420", sum: 2, bad: null }]);
    expect(notes).toContain("such as D2");
  });
});
