import { z } from "zod";
import type { Action } from "../actions/action.ts";
import { actions } from "../actions/index.ts";
import { problemShape } from "../actions/shapes.ts";
import { sessionCookie } from "../auth/credentials.ts";
import { AUTH_ROUTES } from "../auth/routes.ts";
import type { ParamSchema } from "../pipeline/parameters.ts";
import { jsonSchemaOf, methodAndPath, takesJson } from "./routes.ts";

const errorShape = z.object({
  error: z.object({ code: z.string(), message: z.string(), problems: z.array(problemShape).optional() }),
});

const json = (schema: unknown) => ({ "application/json": { schema } });

const accountPaths = () =>
  Object.entries(AUTH_ROUTES).map(([path, { summary, body }]) => {
    const requestBody = body && { content: json(z.toJSONSchema(z.object(body), { io: "input" })) };
    const operation = { summary, security: [], requestBody, responses: { 200: { description: "Done." } } };
    return [`/api/auth${path}`, { [body ? "post" : "get"]: operation }] as const;
  });

/** The routes that are no actions. */
const otherPaths = () => ({
  "/api/health": { get: { summary: "200 once ready.", security: [], responses: { 200: { description: "Ready." } } } },
  "/api/openapi.json": {
    get: { summary: "This document.", security: [], responses: { 200: { description: "OpenAPI 3.1." } } },
  },
  ...Object.fromEntries(accountPaths()),
  "/mcp": {
    post: {
      summary: "MCP over Streamable HTTP, with OAuth or a key.",
      responses: { 200: { description: "JSON-RPC." } },
    },
  },
});

export function openApi(origin: string): string {
  const schemas: Record<string, unknown> = {};
  const schemaOf = (shape: z.ZodType, io: "input" | "output"): ParamSchema => {
    const {
      $defs,
      $schema: _,
      ...schema
    } = jsonSchemaOf(shape, io) as ReturnType<typeof jsonSchemaOf> & { $schema?: string };
    Object.assign(schemas, $defs);
    return schema;
  };
  const failure = { description: "A refusal.", content: json(schemaOf(errorShape, "output")) };
  const paths: Record<string, Record<string, unknown>> = otherPaths();
  for (const action of actions) {
    const { method, path } = methodAndPath(action);
    const { output } = action;
    const content = typeof output === "string" ? { [output]: {} } : json(schemaOf(output, "output"));
    (paths[path.replaceAll(/:(\w+)/g, "{$1}")] ??= {})[method.toLowerCase()] = {
      operationId: action.name,
      summary: action.summary,
      "x-access": action.access,
      "x-person-only": action.personOnly ?? false,
      ...(action.access === "public" && { security: [] }),
      ...describeInput(action, path, schemaOf(action.input, "input")),
      responses: {
        [action.status ?? 200]: { description: "Done.", content },
        default: { $ref: "#/components/responses/Refusal" },
      },
    };
  }
  const securitySchemes = {
    key: { type: "http", scheme: "bearer" },
    session: { type: "apiKey", in: "cookie", name: sessionCookie(origin) },
  };
  return JSON.stringify({
    openapi: "3.1.0",
    info: { title: "Sluice", version: "1" },
    servers: [{ url: origin }],
    security: [{ key: [] }, { session: [] }],
    paths,
    components: { schemas, responses: { Refusal: failure }, securitySchemes },
  }).replaceAll('"#/$defs/', '"#/components/schemas/');
}

function describeInput(action: Action, path: string, { properties = {}, required = [] }: ParamSchema) {
  const inPath = Array.from(path.matchAll(/:(\w+)/g), ([, name = ""]) => name);
  const rest = Object.entries(properties).filter(([name]) => !inPath.includes(name));
  const parameters = inPath.map((name) => ({
    name,
    in: "path",
    required: true,
    schema: properties[name] ?? { type: "string" },
  }));
  if (takesJson(action)) {
    const body = {
      type: "object",
      properties: Object.fromEntries(rest),
      required: required.filter((name) => !inPath.includes(name)),
    };
    return { parameters, requestBody: { content: json(body) } };
  }
  return {
    parameters: [
      ...parameters,
      ...rest.map(([name, schema]) => ({ name, in: "query", required: required.includes(name), schema })),
    ],
    ...(action.rawBody && { requestBody: { required: true, content: { "application/octet-stream": {} } } }),
  };
}
