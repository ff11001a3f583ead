import { z } from "zod";
import { readLink } from "../../auth/links.ts";
import { pipelineOf } from "../../objects/stubs.ts";
import { notFound } from "../../pipeline/refusal.ts";
import { downloadShape } from "../../storage/datasets/download.ts";
import { downloadClaims } from "../../triggers/download-links.ts";
import { action } from "../action.ts";
import { asMaker } from "../lent-links.ts";
import { perform } from "../perform.ts";
import { rowsClaims } from "../runs/download-link.ts";
import { downloadRunRows } from "../runs/get-rows.ts";

export const followDownloadLink = action({
  name: "follow_download_link",
  summary: "A run's rows, by a link from a notice, a webhook's reply or `get_download_link`",
  route: "GET /api/downloads/:token",
  access: "public",
  input: downloadShape.extend({ token: z.string() }),
  output: "application/octet-stream",
  async run({ token, ...options }, context) {
    const claims = await readLink(context.env, token, z.union([downloadClaims, rowsClaims]));
    if (claims.purpose === "rows")
      return perform(downloadRunRows, { ...claims.which, ...options }, await asMaker(claims, context));
    const { workspace, pipeline, run, node, hook, madeAt } = claims;
    if (!(await pipelineOf(context.env, workspace, pipeline).triggers.honoursLink(hook, madeAt)))
      throw notFound("link");
    const caller = { kind: "trigger", id: hook, name: "Link", user: "", role: "viewer" } as const;
    return perform(downloadRunRows, { run, node, ...options }, { ...context, workspace, caller });
  },
});
