import { PDFDocument, rgb, StandardFonts } from "pdf-lib";

const HEAD = "Small Sums";
const TOP = 530;
const BOTTOM = 70;
const FIGURE = "<figure>";

/** Sets lines in pages that have a running head and a page number. `FIGURE` draws a triangle and a circle. */
async function typeset(lines) {
  const document = await PDFDocument.create();
  const font = await document.embedFont(StandardFonts.TimesRoman);
  let page;
  let y = 0;
  for (const line of lines) {
    const height = line === FIGURE ? 90 : 18;
    if (y - height < BOTTOM) {
      page = document.addPage([420, 595]);
      page.drawText(HEAD, { x: 50, y: 560, size: 8, font });
      y = TOP;
    }
    y -= height;
    if (line === FIGURE) {
      page.drawSvgPath("M 0 0 L 90 0 L 30 -60 Z", { x: 120, y: y + 10, borderColor: rgb(0, 0, 1) });
      page.drawCircle({ x: 160, y: y + 28, size: 12 + document.getPageCount(), color: rgb(1, 0, 0) });
    } else page.drawText(line, { x: 50, y, size: 11, font });
  }
  for (const [index, each] of document.getPages().entries())
    each.drawText(`- ${index + 1} -`, { x: 200, y: 35, size: 8, font });
  return document.save();
}

function exercise(chapter, number, salt = 0) {
  const [a, b] = [100 * chapter + 7 * number + salt, 3 * number + chapter];
  const figure = number === 4;
  const lines = [
    `A barge carries ${a} crates down the river,`,
    `and takes on ${b} more at the second lock.`,
    ...(figure ? [FIGURE] : []),
    "How many crates does it then carry?",
  ];
  const question = lines.join("\n").replace(FIGURE, "[figure 1]");
  return { chapter: String(chapter), number: String(number), lines, question, answer: `${a + b} crates`, figure };
}

const set = (chapter, count, salt) => Array.from({ length: count }, (_, index) => exercise(chapter, index + 1, salt));
const printed = (exercises) =>
  exercises.flatMap(({ number, lines: [first, ...rest] }) => [`${number}. ${first}`, ...rest]);
const keyed = ({ number, answer }) => `${number}. ${answer}`;

/**
 * A book whose exercise numbers restart in each chapter, with its answers at the back. Chapter 1 has three answers on
 * a line, 2 only the odd ones, 3 numbers them as "3.1", and those of 4 are in another file. Chapters 4 and 5 restart
 * their numbers in a review. That of 4 has no answers, so two of the chapter's answers cannot be placed. Each chapter
 * has a worked example.
 */
export async function makeBook() {
  const chapters = [set(1, 12), set(2, 12), set(3, 12), set(4, 12), set(5, 4)];
  const [bare, review] = [set(4, 2, 50), set(5, 2, 50)];
  const examples = chapters.map((_, index) => ({
    chapter: String(index + 1),
    question: `What is ${index + 2} doubled?`,
    answer: `Solution: it is ${2 * index + 4}.`,
  }));
  const body = chapters.flatMap((exercises, index) => [
    `Chapter ${index + 1}`,
    "Sums are worked from the right, a column at a time.",
    `Example: ${examples[index].question}`,
    examples[index].answer,
    "Exercises",
    ...printed(exercises),
    ...(index < 3 ? [] : ["Review", ...printed(index === 3 ? bare : review)]),
  ]);
  const [one, two, three, four, five] = chapters;
  const odd = two.filter(({ number }) => number % 2 === 1);
  const back = [
    "Answers",
    "Chapter 1",
    ...[0, 3, 6, 9].map((at) =>
      one
        .slice(at, at + 3)
        .map(keyed)
        .join("   "),
    ),
    "Chapter 2",
    ...odd.map(keyed),
    "Chapter 3",
    ...three.map(({ number, answer }) => `3.${number} ${answer}`),
    "Chapter 5",
    ...five.map(keyed),
    "Review",
    ...review.map(keyed),
  ];
  return {
    book: await typeset([...body, ...back]),
    key: await typeset(["Answers", "Chapter 4", ...four.map(keyed)]),
    pairs: [
      ...examples.map((example) => ({ ...example, question: `Example: ${example.question}` })),
      ...one,
      ...odd,
      ...three,
      ...four,
      ...five,
      ...review,
    ],
    unanswered: [...two.filter((each) => !odd.includes(each)), ...bare],
  };
}

/** What a model that reads well would reply to `extract_qa` for a stretch of that book. */
export function markBook(prompt) {
  const marks = [];
  const skip = [];
  for (const [, digits, text] of prompt.matchAll(/^(\d+)\| (.*)$/gm)) {
    const line = Number(digits);
    const mark = (kind, label = "", words = "") => marks.push({ line, words, kind, label, figures: [] });
    if (text === HEAD || /^- \d+ -$/.test(text)) skip.push(line);
    else if (text.startsWith("Chapter")) mark("chapter", text.slice(8));
    else if (/^(Exercises|Answers|Review)$/.test(text)) mark("other");
    else if (text.startsWith("Example")) mark("question");
    else if (text.startsWith("Solution")) mark("answer");
    else if (/^\d+\. A barge/.test(text)) mark("question", text.split(".")[0]);
    else
      for (const found of text.matchAll(/(\d+(?:\.\d+)?)\.? \d+ crates(?! down)/g))
        mark("answer", found[1], found.index ? found[0] : "");
  }
  return JSON.stringify({ marks, skip });
}

/** Three pages: text whose font maps its "fi" to nothing, as some typesetters do; a scan with a stamp; a blank. */
export async function makeMixedPdf(png) {
  const document = await PDFDocument.create();
  const { context } = document;
  const map = `/CIDInit /ProcSet findresource begin 12 dict begin begincmap 1 begincodespacerange <00> <ff> endcodespacerange
    2 beginbfchar <21> <0000> <22> <0027> endbfchar endcmap end end`;
  const font = context.obj({
    Type: "Font",
    Subtype: "Type1",
    BaseFont: "Times-Roman",
    Encoding: { Type: "Encoding", Differences: [33, "fi", "prime"] },
    ToUnicode: context.register(context.flateStream(map)),
  });
  const first = document.addPage([300, 400]);
  const name = first.node.newFontDictionary("Broken", context.register(font));
  first.node.addContentStream(
    context.register(context.stream(`BT ${name} 12 Tf 30 350 Td (The !rst !eld is x") Tj ET`)),
  );
  const scan = document.addPage([300, 400]);
  scan.drawImage(await document.embedPng(png), { width: 300, height: 400 });
  scan.drawText("Scan 0002", { x: 10, y: 10, size: 6 });
  document.addPage([300, 400]);
  return document.save();
}
