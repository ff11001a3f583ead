import { Liquid } from "liquidjs";
import type { Fault } from "./path.ts";
import type { Schema } from "./types.ts";
import type { Row } from "./values.ts";

const liquid = new Liquid({ templates: {}, strictVariables: true });

export function checkTemplate(text: string, _schema: Schema, _variables: string[] = []): Fault[] {
  try {
    liquid.parse(text);
    return [];
  } catch (error) {
    return [{ code: "bad_prompt", message: (error as Error).message }];
  }
}

export function compileTemplate(text: string): (row: Row) => string {
  const parsed = liquid.parse(text);
  return (row) => liquid.renderSync(parsed, row) as string;
}

export const templateFields = (text: string): string[] => liquid.globalVariablesSync(text);

export const renameInTemplate = (text: string, _from: string, _to: string): string => text;
