export interface Entry {
  kind: "question" | "answer";
  /** Tells the files apart. */
  source: string;
  chapter: string | null;
  number: string | null;
}

export interface Place {
  chapter: string[];
  number: string;
  /** Where the numbers restart within a chapter: which set this is in, from 1, and how many there are. */
  set: number;
  sets: number;
}

const stepsOf = (label: string | null): string[] =>
  label
    ?.normalize("NFKC")
    .toLowerCase()
    .match(/\d+|\p{L}+/gu)
    ?.map((step) => step.replace(/^0+(?=\d)/, "")) ?? [];

/** Exercise "3.2" is exercise 2 of chapter 3, unless it stands under a heading that it does not repeat. */
function placeOf({ chapter, number }: Entry): Place {
  const [heading, steps] = [stepsOf(chapter), stepsOf(number)];
  const head = steps.slice(
    0,
    Math.max(
      0,
      steps.findLastIndex((step) => /\d/.test(step)),
    ),
  );
  const repeats = head.length > 0 && (heading.length === 0 || head[0] === heading[0]);
  return {
    chapter: repeats ? head : [...heading, ...head],
    number: steps.slice(head.length).join("."),
    set: 1,
    sets: 1,
  };
}

const order = new Intl.Collator("en", { numeric: true });

/** Where each of the entries, given in reading order, stands in its book. */
export function placesOf<T extends Entry>(entries: T[]): { entry: T; place: Place }[] {
  const placed = entries.map((entry) => ({ entry, place: placeOf(entry) }));
  for (const list of Map.groupBy(
    placed,
    ({ entry, place }) => `${entry.source} ${entry.kind} ${place.chapter}`,
  ).values()) {
    const places = list.map(({ place }) => place);
    // Numbers that fall but never repeat are one set, printed in columns.
    if (new Set(places.map(({ number }) => number)).size === places.length) continue;
    let sets = 0;
    for (const [index, place] of places.entries()) {
      const before = places[index - 1];
      place.set = !before || order.compare(place.number, before.number) <= 0 ? ++sets : sets;
    }
    for (const place of places) place.sets = sets;
  }
  return placed;
}
