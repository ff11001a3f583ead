import { client, signUp } from "./client.ts";
import { openSocket } from "./socket.ts";

/** A new account that has joined the owner's workspace in a role. */
export async function addMember(owner, role) {
  const { url } = await owner.call("POST W/invitations", { role });
  const person = await signUp({ url: owner.url, name: role[0].toUpperCase() + role.slice(1) });
  await person.call(`POST /api/invitations/${url.split("/").at(-1)}/accept`);
  const { id } = (await owner.call("GET W/members")).items.find(({ email }) => email === person.email);
  return { ...person, ...client({ url: owner.url, workspace: owner.workspace, headers: person.headers }), id };
}

export const statusOf = async (responding) => (await responding).status;

/** A refusal's status, code and message. */
export async function refusalOf(responding) {
  const response = await responding;
  return { status: response.status, ...(await response.json()).error };
}

/** An open socket that has sent a message. workerd is ten seconds late in hanging up on one that has not. */
export async function takeSeat(who, pipeline) {
  const seat = await openSocket(who, pipeline);
  seat.send({ type: "select", nodes: [] });
  return seat;
}
