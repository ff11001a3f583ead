import { z } from "zod";
import { readLink } from "../../auth/links.ts";
import { workspaceOf } from "../../objects/stubs.ts";
import { action, type PublicContext } from "../action.ts";
import { asMaker, lendLink, makerShape } from "../lent-links.ts";
import { authorize } from "../perform.ts";
import { receive, uploadShape } from "./receive.ts";
import { addShape, inDataset, uploadedShape } from "./shapes.ts";
import { uploadPage } from "./upload-page.ts";

const claimsShape = makerShape.extend({ purpose: z.literal("upload"), name: z.string(), add: z.boolean() });

const byLink = z.object({ token: z.string().max(4000) });

async function claimsOf(token: string, context: PublicContext) {
  const claims = await readLink(context.env, token, claimsShape);
  authorize({ access: "editor" }, await asMaker(claims, context));
  return claims;
}

export const createUploadLink = action({
  name: "create_upload_link",
  summary:
    "Gives a link for an hour, at which a person can pick files for a dataset, or a program can PUT one, with no sign-in.",
  route: "POST W/datasets/:name/upload-link",
  access: "editor",
  input: inDataset.extend({ add: addShape }),
  output: z.object({
    url: z.string().describe("Open it in a browser, or PUT a file to it with `?filename=`."),
    expiresAt: z.number(),
  }),
  audit: ({ name }) => name,
  run: ({ name, add }, context) => lendLink("/api/upload", { purpose: "upload", name, add }, context),
});

export const openUploadLink = action({
  name: "open_upload_link",
  summary: "The page of an upload link.",
  route: "GET /api/upload/:token",
  access: "public",
  input: byLink,
  output: "text/html",
  async run({ token }, context) {
    const { name, add } = await claimsOf(token, context);
    return uploadPage(name, add);
  },
});

export const useUploadLink = action({
  name: "use_upload_link",
  summary: "Reads the file in the body into the dataset of an upload link.",
  route: "PUT /api/upload/:token",
  access: "public",
  input: byLink.extend({ ...uploadShape.shape, add: addShape }),
  rawBody: true,
  output: uploadedShape.pick({ name: true, version: true, rows: true, fields: true, notes: true, failed: true }),
  async run({ token, add, ...file }, context) {
    const { env, request } = context;
    const claims = await claimsOf(token, context);
    const { workspace, author } = claims;
    const { name, version, rows, fields, notes, failed } = await receive(
      { ...claims, env, add: add || claims.add },
      request,
      file,
    );
    await workspaceOf(env, workspace).audit.record({
      author,
      action: "use_upload_link",
      detail: `${name} (${rows} rows)`,
    });
    return { name, version, rows, fields, notes, failed };
  },
});
