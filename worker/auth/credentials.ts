import { parse } from "hono/utils/cookie";
import { notFound } from "../pipeline/refusal.ts";
import { sha256 } from "../storage/ids.ts";
import { atLeast, authorOf, type Caller, type Credential, type WorkspaceRole } from "./caller.ts";
import { sameSecret, sign } from "./signatures.ts";

// Every request passes through here, so these are plain statements: one round trip to D1, and no query builder.

export const COOKIE_PREFIX = "sluice";
export const KEY_PREFIX = "sluice_";

export const sessionCookie = (origin: string): string =>
  `${origin.startsWith("https:") ? "__Secure-" : ""}${COOKIE_PREFIX}.session_token`;

const KEY_USE_NOTED_EVERY_MS = 3_600_000;

type Roles = Record<string, WorkspaceRole>;

/** The memberships that came with a credential. They serve its first admission only; any later one asks again. */
const rolesRead = new WeakMap<Credential, Roles>();

/** Who a request is from, by its Bearer key or else its sign-in cookie. */
export function identify(request: Request, env: Env): Promise<Credential | undefined> {
  const bearer = bearerOf(request);
  return bearer === undefined ? identifyPerson(request, env) : identifyKey(bearer, env);
}

export const bearerOf = (request: Request): string | undefined =>
  request.headers.get("authorization")?.match(/^Bearer +(\S+)$/i)?.[1];

/** T1: a workspace that the credential does not reach is a 404. A grant never exceeds its user's present role. */
export async function admit(env: Env, credential: Credential, workspace: string): Promise<Caller> {
  const { user, session, grant } = credential;
  const roles = rolesRead.get(credential);
  rolesRead.delete(credential);
  if (grant && grant.workspace !== workspace) throw notFound("workspace");
  const role = roles
    ? Object.hasOwn(roles, workspace) && roles[workspace]
    : await env.DB.prepare("select role from members where workspace = ? and user = ?")
        .bind(workspace, user)
        .first<WorkspaceRole>("role");
  if (!role) throw notFound("workspace");
  return {
    ...authorOf(credential),
    user,
    session,
    role: grant ? lesserRole(role, grant.role) : role,
    ceiling: grant?.ceiling,
  };
}

export const lesserRole = (a: WorkspaceRole, b: WorkspaceRole): WorkspaceRole => (atLeast(a, b) ? b : a);

interface KeyRow extends NonNullable<Credential["grant"]> {
  id: string;
  name: string;
  user: string;
  userRole: WorkspaceRole;
  usedAt: number | null;
}

async function identifyKey(key: string, env: Env): Promise<Credential | undefined> {
  if (!key.startsWith(KEY_PREFIX)) return undefined;
  const row = await env.DB.prepare(
    `select id, name, user, workspace, keys.role, ceiling, usedAt, members.role as userRole
     from keys join members using (workspace, user) where hash = ?`,
  )
    .bind(await sha256(key))
    .first<KeyRow>();
  if (!row) return undefined;
  const { id, name, user, workspace, role, ceiling, usedAt, userRole } = row;
  if (Date.now() - (usedAt ?? 0) > KEY_USE_NOTED_EVERY_MS) {
    await env.DB.prepare("update keys set usedAt = ? where id = ?").bind(Date.now(), id).run();
  }
  const credential: Credential = { kind: "key", id, name, user, grant: { workspace, role, ceiling } };
  rolesRead.set(credential, { [workspace]: userRole });
  return credential;
}

/** better-auth's cookie holds the session's token, a dot, and the token's signature in base64. */
async function identifyPerson(request: Request, env: Env): Promise<Credential | undefined> {
  const cookie = sessionCookie(env.PUBLIC_ORIGIN);
  const [token, signature = ""] = parse(request.headers.get("cookie") ?? "", cookie)[cookie]?.split(".") ?? [];
  if (!token || !sameSecret(signature, (await sign(env, token)).toBase64())) return undefined;
  const row = await env.DB.prepare(
    `select users.id, name, sessions.id as session,
       (select json_group_object(workspace, role) from members where user = users.id) as roles
     from sessions join users on users.id = userId where token = ? and expiresAt > ?`,
  )
    .bind(token, Date.now())
    .first<{ id: string; name: string; session: string; roles: string }>();
  if (!row) return undefined;
  const credential: Credential = { kind: "person", id: row.id, name: row.name, user: row.id, session: row.session };
  rolesRead.set(credential, JSON.parse(row.roles));
  return credential;
}
