import { goto } from "$app/navigation";
import { page } from "$app/state";
import { atLeast, type WorkspaceRole } from "#worker/auth/caller.ts";
import { api, request } from "./api/client.ts";

export interface User {
  id: string;
  name: string;
  email: string;
  emailVerified: boolean;
}

export interface Membership {
  id: string;
  name: string;
  role: WorkspaceRole;
}

/** What the workspace layout loads for every page below it. */
export interface Place {
  user: User;
  workspace: Membership;
  workspaces: Membership[];
}

/** Posts to one of better-auth's routes. */
export const auth = <T = unknown>(path: string, body: object = {}): Promise<T> =>
  request("POST", `/api/auth/${path}`, body);

export const currentUser = async (): Promise<User | undefined> =>
  (await request<{ user: User } | null>("GET", "/api/auth/get-session"))?.user;

export async function signOut(): Promise<void> {
  await auth("sign-out");
  location.assign("/sign-in");
}

export async function createWorkspace(name: string): Promise<void> {
  const { id } = await api("POST /api/workspaces", { name });
  await goto(`/w/${id}`);
}

let latest: Place;

/** Keeps the last workspace while a page that is leaving it still reads. */
const place = (): Place => (page.data.workspace ? (latest = page.data as Place) : latest);

/** The open workspace and who is in it. Reactive; for pages under `/w/:workspace` only. */
export const session = {
  get user(): User {
    return place().user;
  },
  get workspace(): Membership {
    return place().workspace;
  },
  get workspaces(): Membership[] {
    return place().workspaces;
  },
  get canEdit(): boolean {
    return atLeast(place().workspace.role, "editor");
  },
  get isOwner(): boolean {
    return place().workspace.role === "owner";
  },
};

/** The address of a page in the open workspace: `pathTo("runs", id)`. */
export const pathTo = (...parts: string[]): string =>
  ["/w", session.workspace.id, ...parts.map(encodeURIComponent)].join("/");
