import { spendOn } from "../../fields/budget.ts";
import { hashText } from "../../fields/hash.ts";
import { sameValue } from "../../fields/order.ts";
import { getField, isObject, kindOf, type Row, type Value } from "../../fields/values.ts";
import { drop } from "../../pipeline/logic.ts";
import { operator } from "../../pipeline/operator.ts";
import { code as codeParam } from "../../pipeline/params.ts";
import { bodyOf, checkCode } from "../code/source.ts";
import { bounded } from "../fields.ts";
import { declaredFields, declaredWriter, withDeclared } from "./declared.ts";

export const code = operator({
  name: "code",
  family: "structure",
  summary: "Last resort: a JS body over `row` that returns the declared fields, a list of such, or null to drop.",
  details:
    "The declared fields are added to the row, and checked. Changing a field that is not declared, or deleting any, fails the row. Returning " +
    "nothing takes `row` as the code left it. The code runs in strict mode in QuickJS, with no network, files or imports, and " +
    "keeps nothing between rows. A whole number too large for a double arrives as a BigInt. `Math.random` is seeded by the row.",
  params: {
    code: codeParam("The body of a function of `row`, such as `return { n: row.text.length };`."),
    fields: declaredFields("The name and type of each field that the code adds or changes.").default({}),
  },
  schema(params, shaping) {
    const schema = withDeclared(shaping.input, params.fields);
    for (const fault of checkCode(params.code, schema)) shaping.wrong("code", fault);
    return schema;
  },
  example: {
    params: {
      code: 'const [h, m] = row.time.split(":");\nreturn { minutes: h * 60 + Number(m) };',
      fields: { minutes: "integer" },
    },
    input: [{ time: "1:30" }],
    output: [{ time: "1:30", minutes: 90 }],
  },
  async logic({ code: source, fields }) {
    const run = await (await import("../code/sandbox.ts")).sandboxed(bodyOf(source));
    const write = declaredWriter(fields);
    function merge(row: Row, made: Value): Row {
      if (!isObject(made))
        throw new Error(`The code gave ${kindOf(made)}, and must return an object, a list of objects, or null.`);
      const stray = Object.keys(made).find(
        (name) => !Object.hasOwn(fields, name) && !sameValue(getField(made, name), getField(row, name)),
      );
      if (stray !== undefined) throw new Error(`The code sets \`${stray}\`, which is not declared in \`fields\`.`);
      return write(row, { ...row, ...made });
    }
    return bounded((row, id) => {
      const made = spendOn(run(row, hashText(id) | 0));
      if (made === null || made === false) return drop(`The code returned ${made}.`);
      if (!Array.isArray(made)) return merge(row, made === true ? {} : made);
      return made.length > 0 ? made.map((each) => merge(row, each)) : drop("The code returned an empty list.");
    });
  },
});
