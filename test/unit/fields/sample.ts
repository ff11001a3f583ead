import { inferSchema } from "../../../worker/fields/infer.ts";
import { parseJson } from "../../../worker/fields/values.ts";

export const row = parseJson(`{
  "id": 8123456789012345671, "text": "Tea for two", "note": null, "stars": 4, "ok": true, "any": 1,
  "tags": ["b", "a", "b"], "xs": [3, 10, 2], "meta": {"author": null, "n": 2},
  "turns": [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "{{ text }}"}],
  "First name": "A", "a.b": "B", "问题": "C", "__proto__": "D", "class": "E",
  "scan": {"$file": "k", "name": "a.pdf", "type": "application/pdf", "size": 1}
}`);

export const schema = inferSchema([row, { ...row, note: "x", any: "x", meta: { author: { name: "x" }, n: 1 } }]);
