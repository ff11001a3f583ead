import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** A server on loopback for the length of a test. `answer` gives a status, headers and a body. */
export async function startReceiver(answer = () => ({})) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const received = { path: request.url, headers: request.headers, body: await text(request) };
    requests.push(received);
    const { status = 200, headers, body } = await receiver.answer(received);
    response.writeHead(status, headers).end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const receiver = { url: `http://127.0.0.1:${server.address().port}`, requests, answer };
  return receiver;
}
