import type { z } from "zod";
import type { Caller, Credential, WorkspaceRole } from "../auth/caller.ts";

/** `W` stands for `/api/workspaces/:workspace`. */
export type Route = `${"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} ${"W" | "/"}${string}`;

export interface PublicContext {
  env: Env;
  /** Where users reach this service, for links. */
  origin: string;
  /** Present over HTTP, for actions that take a raw body or read headers. */
  request?: Request;
}

export interface AccountContext extends PublicContext {
  credential: Credential;
}

export interface Context extends PublicContext {
  /** The id of a workspace that the caller is known to belong to. */
  workspace: string;
  caller: Caller;
}

/** The least role in the route's workspace; `account` for anyone signed in; `public` for no credentials. */
export type Access = WorkspaceRole | "account" | "public";

type ContextFor<A extends Access> = A extends "public" ? PublicContext : A extends "account" ? AccountContext : Context;

/** A zod type for JSON, or the media type of a `Response` that the action builds itself. */
export type Output = z.ZodType | `${string}/${string}`;

export type Result<O extends Output> = O extends z.ZodType ? z.output<O> : Response;

export interface Action<
  R extends Route = Route,
  I extends z.ZodObject = z.ZodObject,
  O extends Output = Output,
  A extends Access = Access,
> {
  /** The OpenAPI operation id, and the name in the audit log. */
  name: string;
  summary: string;
  route: R;
  access: A;
  /** Refuses keys, agents and triggers. */
  personOnly?: boolean;
  /** Path parameters, then the query (GET, DELETE, raw bodies) or the JSON body, as one object. */
  input: I;
  /** Leaves the request's body unread, for the action to take from `request`. */
  rawBody?: boolean;
  output: O;
  /** By default 200. */
  status?: 202;
  /** Where the status is 202: whether the work is done after all, which makes it 200. */
  finished?(result: Result<O>): boolean;
  /** Says what the audit log should record of a call that succeeded. Never a secret, nor a row. */
  audit?(input: z.output<I>, result: Result<O>): string;
  run(input: z.output<I>, context: ContextFor<A>): Promise<Result<O>>;
}

/** Declares one use case. REST, OpenAPI, MCP and chat all reach it through `perform`. */
export const action = <R extends Route, I extends z.ZodObject, O extends Output, A extends Access>(
  declaration: Action<R, I, O, A>,
): Action<R, I, O, A> => declaration;
