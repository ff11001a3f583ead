import { z } from "zod";

const name = z.string().min(1).max(200);

/** A list of names, or each name with what it means. */
export const namedMeanings = (description: string, most: number) =>
  z
    .union([
      z.array(name).max(most),
      z.record(name, z.string().max(5000)).refine((named) => Object.keys(named).length <= most, `Give at most ${most}`),
    ])
    .describe(description);

export const meaningsOf = (named: string[] | Record<string, string>): Map<string, string> =>
  new Map(Array.isArray(named) ? named.map((one) => [one, ""]) : Object.entries(named));

export const bulleted = (meanings: Map<string, string>): string =>
  Array.from(meanings, ([one, meaning]) => (meaning ? `- ${one}: ${meaning}` : `- ${one}`)).join("\n");
