import { z } from "zod";
import { authorOf } from "../../auth/caller.ts";
import { admit } from "../../auth/credentials.ts";
import { readLink, signLink } from "../../auth/links.ts";
import { workspaceOf } from "../../objects/stubs.ts";
import { Refusal } from "../../pipeline/refusal.ts";
import { action, type PublicContext } from "../action.ts";
import { authorize } from "../perform.ts";
import { authorShape } from "../shapes.ts";
import { receive, uploadShape } from "./receive.ts";
import { addShape, inDataset, uploadedShape } from "./shapes.ts";
import { uploadPage } from "./upload-page.ts";

const LASTS_SECONDS = 3600;

const claimsShape = z.object({
  purpose: z.literal("upload"),
  workspace: z.string(),
  name: z.string(),
  add: z.boolean(),
  author: authorShape,
  user: z.string(),
});

const byLink = z.object({ token: z.string().max(4000) });

/** A link does no more than its maker may do now (T1). */
async function claimsOf(token: string, context: PublicContext) {
  const { env } = context;
  const claims = await readLink(env, token, claimsShape);
  const { workspace, author, user } = claims;
  const table = author.kind === "key" ? "keys" : author.id.startsWith("con_") ? "connections" : undefined;
  if (table && !(await env.DB.prepare(`select id from ${table} where id = ?`).bind(author.id).first())) {
    throw new Refusal(410, "expired", "The key or connection that made this link was revoked.");
  }
  authorize({ access: "editor" }, { ...context, workspace, caller: await admit(env, { ...author, user }, workspace) });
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
  async run({ name, add }, { env, origin, workspace, caller }) {
    const claims = { purpose: "upload", workspace, name, add, author: authorOf(caller), user: caller.user };
    return {
      url: `${origin}/api/upload/${await signLink(env, claims, LASTS_SECONDS)}`,
      expiresAt: Date.now() + LASTS_SECONDS * 1000,
    };
  },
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
