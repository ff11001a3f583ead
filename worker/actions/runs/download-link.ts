import { z } from "zod";
import { openRows } from "../../runs/rows.ts";
import { action } from "../action.ts";
import { lendLink, makerShape } from "../lent-links.ts";
import { rowsOfNode } from "./inputs.ts";

export const rowsClaims = makerShape.extend({ purpose: z.literal("rows"), which: rowsOfNode });

export const getDownloadLink = action({
  name: "get_download_link",
  summary: "Gives a link for an hour that downloads a node's rows with no credentials.",
  route: "GET W/runs/:run/nodes/:node/download-link",
  access: "viewer",
  input: rowsOfNode,
  output: z.object({ url: z.string().describe("It takes `?format=`."), expiresAt: z.number() }),
  async run(which, context) {
    await openRows(context.env, context.workspace, which);
    return lendLink("/api/downloads", { purpose: "rows", which }, context);
  },
});
