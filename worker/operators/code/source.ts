import { parse, type Token } from "acorn";
import { isFault, typeAt, type Fault } from "../../fields/path.ts";
import type { Schema } from "../../fields/types.ts";

export const TO_DELETE = "Code only adds and changes fields: to remove one, add `select` with `drop`.";

function read(code: string) {
  const tokens: Token[] = [];
  const { body } = parse(code, { ecmaVersion: 2025, allowReturnOutsideFunction: true, onToken: tokens });
  return { statements: body, tokens };
}

/** The code as the body of a function of `row`. It may be such a body, or end in such a function. */
export function bodyOf(code: string): string {
  const { statements } = read(code);
  const last = statements.at(-1);
  if (last?.type === "ExpressionStatement" && /^(Arrow)?FunctionExpression$/.test(last.expression.type)) {
    return `${code.slice(0, last.start)};return (${code.slice(last.expression.start, last.expression.end)})(row);`;
  }
  const takesRow =
    statements.findLast(
      (each) =>
        each.type === "FunctionDeclaration" && each.params[0]?.type === "Identifier" && each.params[0].name === "row",
    ) ?? last;
  const onlyDeclares = statements.every(({ type }) => type.endsWith("Declaration"));
  return onlyDeclares && takesRow?.type === "FunctionDeclaration" ? `${code}\nreturn ${takesRow.id.name}(row);` : code;
}

/** Finds broken syntax, and each `row.name` that is not in the schema. */
export function checkCode(code: string, schema: Schema): Fault[] {
  try {
    const { tokens } = read(code);
    const words = tokens.map(({ start, end }) => code.slice(start, end));
    if (words.some((word, at) => word === "async" && /^(function|\(|row)$/.test(words[at + 1] ?? ""))) {
      return [{ code: "bad_value", message: "The code has nothing to wait for: remove `async`." }];
    }
    const deletes = (word: string, at: number) =>
      word === "delete" && words[at + 1] === "row" && words[at + 2] === "." && !/^[.[?]/.test(words[at + 4] ?? "");
    if (words.some(deletes)) return [{ code: "bad_value", message: TO_DELETE }];
    return tokens
      .flatMap(({ start, end }, at): Fault[] => {
        const isField =
          words[at - 2] === "row" && words[at - 1] === "." && words[at - 3] !== "." && words[at + 1] !== "(";
        const type = isField && typeAt(schema, [words[at] ?? ""]);
        if (!type || !isFault(type)) return [];
        return [
          { ...type, message: `${type.message} A new field must be declared in \`fields\`.`, range: [start, end] },
        ];
      })
      .slice(0, 20);
  } catch (error) {
    const { message, pos = 0 } = error as Error & { pos?: number };
    return [
      {
        code: "bad_value",
        message: `This is not valid JavaScript: ${message}. Write a function's body, such as \`return { n: row.a + 1 };\`.`,
        range: [pos, code.length],
      },
    ];
  }
}
