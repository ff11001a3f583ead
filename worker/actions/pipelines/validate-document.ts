import { diff } from "../../pipeline/diff.ts";
import { propose } from "../../pipeline/propose.ts";
import { action } from "../action.ts";
import { rulesOf } from "./editor.ts";
import { checkedShape, documentShape } from "./shapes.ts";

export const validateDocument = action({
  name: "validate_document",
  summary: "Checks a document against the workspace and stores nothing. A cycle or a dangling edge is a 422.",
  route: "POST W/validate",
  access: "viewer",
  input: documentShape,
  output: checkedShape,
  async run(document, context) {
    const empty = { name: document.name, nodes: [], edges: [] };
    const { schemas, problems } = propose(empty, diff(empty, document), await rulesOf(context), () => true);
    return { schemas, problems };
  },
});
