import { equals, nodes, only, source } from "./checks.ts";

const LESSONS = [
  ["Translate to French.", "Good evening", "Bonsoir"],
  ["Give the plural.", "mouse", "mice"],
  ["Round to one decimal.", "2.46", "2.5"],
  ["Name the capital.", "Peru", "Lima"],
].map(([task, given, reply], i) => ({ uid: `u${i}`, "Task text": task, given, reply }));

const BOOKS = [
  ["Tide Tables", 1998, "en", "Harbour Press", "Leith"],
  ["Les Ponts", 2011, "fr", "Éditions du Quai", "Lyon"],
  ["Moss", 2020, "en", "Small Green Books", null],
].map(([title, year, language, name, city]) => ({ title, meta: { year, language, publisher: { name, city } } }));

const NOTES = [
  "Too short to keep.",
  "This sentence has exactly nine words in it, friend.",
  "This sentence has exactly ten words in it, my friend.",
  "   Extra   spaces   do   not   make   extra   words   here.   ",
  "今天早上我们坐火车去了北方的一个小城市，参观了那里的博物馆和古老的市场。",
  "A longer note about the weather, which stayed dry for the whole of the harvest.",
  "好的。",
  "",
].map((text, id) => ({ id, text }));

export const structureTasks = [
  {
    name: "rename-and-join",
    request:
      'In `lessons`, rename `uid` to `id` and `reply` to `response`, and join "Task text" and `given` into one `prompt`, with a newline between them. The result should hold those three fields only.',
    datasets: { lessons: LESSONS },
    check: ({ outputs }) =>
      equals(
        only(outputs),
        LESSONS.map((row) => ({ id: row.uid, response: row.reply, prompt: `${row["Task text"]}\n${row.given}` })),
      ),
    solution: nodes(
      source("lessons"),
      ["named", "derive", { fields: { id: "uid", response: "reply", prompt: 'row["Task text"] + "\\n" + given' } }],
      ["kept", "select", { fields: ["id", "response", "prompt"] }],
      ["out", "output"],
    ),
  },
  {
    name: "flatten",
    request:
      "Flatten the nested metadata in `books` so that it fits a spreadsheet. The columns should be exactly `title`, `year`, `language`, `publisher_name` and `publisher_city`.",
    datasets: { books: BOOKS },
    check: ({ outputs }) =>
      equals(
        only(outputs),
        BOOKS.map(({ title, meta: { year, language, publisher } }) => ({
          title,
          year,
          language,
          publisher_name: publisher.name,
          publisher_city: publisher.city,
        })),
      ),
    solution: nodes(
      source("books"),
      [
        "flat",
        "derive",
        {
          fields: {
            year: "meta.year",
            language: "meta.language",
            publisher_name: "meta.publisher.name",
            publisher_city: "meta.publisher.city",
          },
        },
      ],
      ["kept", "select", { fields: ["title", "year", "language", "publisher_name", "publisher_city"] }],
      ["out", "output"],
    ),
  },
  {
    name: "ten-words",
    request: "From `notes`, keep the texts of ten words or more, unchanged.",
    datasets: { notes: NOTES },
    check: ({ outputs }) => equals(only(outputs), [NOTES[2], NOTES[4], NOTES[5]]),
    solution: nodes(
      source("notes"),
      ["long", "length_filter", { field: "text", unit: "words", min: 10 }],
      ["out", "output"],
    ),
  },
];
