import { z } from "zod";
import { readLink } from "../../auth/links.ts";
import { pipelineOf } from "../../objects/stubs.ts";
import { notFound } from "../../pipeline/refusal.ts";
import { downloadShape } from "../../storage/datasets/download.ts";
import { downloadClaims } from "../../triggers/download-links.ts";
import { action } from "../action.ts";
import { perform } from "../perform.ts";
import { downloadRunRows } from "../runs/get-rows.ts";

export const followDownloadLink = action({
  name: "follow_download_link",
  summary: "An output's rows, by a link from a notice or from a webhook's reply",
  route: "GET /api/downloads/:token",
  access: "public",
  input: downloadShape.extend({ token: z.string() }),
  output: "application/octet-stream",
  async run({ token, ...options }, context) {
    const { workspace, pipeline, run, node, hook, madeAt } = await readLink(context.env, token, downloadClaims);
    if (!(await pipelineOf(context.env, workspace, pipeline).triggers.honoursLink(hook, madeAt)))
      throw notFound("link");
    const caller = { kind: "trigger", id: hook, name: "Link", user: "", role: "viewer" } as const;
    return perform(downloadRunRows, { run, node, ...options }, { ...context, workspace, caller });
  },
});
