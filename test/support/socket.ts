import { randomUUID } from "node:crypto";
import { parseJson } from "../../worker/fields/values.ts";
import { until } from "./client.ts";

/** Opens a pipeline's socket as the given client, and waits for the snapshot. */
export async function openSocket({ url, workspace, headers }, pipeline, name = randomUUID()) {
  const address = `${url.replace("http", "ws")}/api/workspaces/${workspace}/pipelines/${pipeline}/socket?client=${name}`;
  const socket = new WebSocket(address, { headers });
  const messages = [];
  socket.addEventListener("message", ({ data }) => messages.push(parseJson(data)));
  const closed = new Promise((resolve) => socket.addEventListener("close", resolve));
  await new Promise((resolve, reject) => {
    socket.addEventListener("message", resolve);
    socket.addEventListener("error", () => reject(new Error("The socket was refused.")));
  });
  return {
    socket,
    messages,
    closed,
    send: (message) => socket.send(JSON.stringify(message)),
    next: (matches) => until(() => messages.find(matches), { every: 5 }),
    close: () => socket.close(),
  };
}
