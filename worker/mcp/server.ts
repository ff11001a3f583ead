import { McpServer, type StandardSchemaWithJSON } from "@modelcontextprotocol/server";
import { memorySkillFiles, SkillsExtension } from "@modelcontextprotocol/server/ext/skills";
import { z } from "zod";
import { version } from "../../package.json";
import type { Context } from "../actions/action.ts";
import { skillFolder, skills } from "../skills/index.ts";
import { callTool, definitionOf, tools, toolsFor } from "../tools/index.ts";

/** Gives the SDK a tool's schema to list, and leaves the checking to `callTool`, whose messages say how to mend. */
function listedOnly(schema: Record<string, unknown>): StandardSchemaWithJSON {
  const jsonSchema = { input: () => schema, output: () => schema };
  return { "~standard": { version: 1, vendor: "sluice", jsonSchema, validate: (value) => ({ value }) } };
}

const schemas = new Map(tools.map((tool) => [tool, listedOnly(definitionOf(tool).inputSchema)]));
const promptInput = z.object({ request: z.string().optional().describe("What you want done.") });

let skillFiles: SkillsExtension | undefined;

/** The server for one request: the tools that its caller may use, and the skills as prompts and resources. */
export async function mcpServer(context: Context): Promise<McpServer> {
  const unchanging = { listChanged: false };
  const server = new McpServer(
    { name: "sluice", title: "Sluice", version },
    { capabilities: { tools: unchanging, prompts: unchanging, resources: unchanging } },
  );
  for (const tool of toolsFor(context.caller)) {
    const { name, title, description, effect } = tool;
    const annotations = {
      readOnlyHint: effect === "read",
      destructiveHint: effect === "replace",
      openWorldHint: name === "add_dataset",
    };
    server.registerTool(
      name,
      { title, description, annotations, inputSchema: schemas.get(tool) as StandardSchemaWithJSON },
      async (input) => {
        const { text, isError } = await callTool(tool, input, context);
        return { content: [{ type: "text", text }], isError };
      },
    );
  }
  for (const { name, description, text } of skills) {
    server.registerPrompt(name, { description, argsSchema: promptInput }, ({ request }) => ({
      messages: [
        { role: "user", content: { type: "text", text: request ? `${text}\n\nMy request: ${request}` : text } },
      ],
    }));
  }
  skillFiles ??= await SkillsExtension.load(memorySkillFiles(skillFolder()), { strict: true });
  skillFiles.attach(server);
  return server;
}
