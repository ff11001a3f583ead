import fc from "fast-check";
import { expect, test } from "vitest";
import { Replica } from "../../../worker/pipeline/replica.ts";
import { anyBatch, newDraft, refusalOf, rules } from "../../support/draft.ts";

const CLIENTS = ["one", "two", "three"];
const overTheWire = (message) => JSON.parse(JSON.stringify(message));

/** Clients and a server joined by queues, which the test moves one message at a time. */
function network() {
  const server = newDraft();
  const state = () => ({
    id: "p",
    version: server.head().version,
    ...server.head().pipeline,
    ...server.draft.check(rules),
  });
  const settled = new Map();
  const clients = CLIENTS.map((name) => {
    const client = { name, up: [], down: [], online: false };
    return Object.assign(client, { replica: new Replica((message) => client.up.push(overTheWire(message))) });
  });
  const tell = (client, message) => client.online && client.down.push(overTheWire(message));
  const moves = {
    edit: (client, mutations, id) => client.replica.confirmed && settled.set(client.replica.edit(id, mutations).id, []),
    serve(client) {
      const edit = client.up.shift();
      if (!edit) return;
      const refusal = refusalOf(() => {
        const { change, version } = server.edit(edit.mutations, { ...edit, client: client.name });
        if (change) for (const each of clients) tell(each, change);
        else tell(client, { type: "ack", id: edit.id, version });
      });
      if (refusal) tell(client, { type: "rejected", id: edit.id, error: refusal.body });
    },
    hear(client) {
      const outcome = client.down.length > 0 && client.replica.receive(client.down.shift());
      if (outcome) settled.get(outcome.edit.id).push(outcome);
    },
    drop(client) {
      Object.assign(client, { online: false, up: [], down: [] });
      client.replica.disconnected();
    },
    connect(client) {
      if (client.online) return;
      client.online = true;
      tell(client, { type: "snapshot", state: state(), peers: [], canEdit: true });
    },
  };
  return { server, state, clients, moves, settled };
}

const step = fc.tuple(
  fc.constantFrom(
    "edit",
    "edit",
    "edit",
    "serve",
    "serve",
    "serve",
    "hear",
    "hear",
    "hear",
    "hear",
    "connect",
    "connect",
    "drop",
  ),
  fc.nat(CLIENTS.length - 1),
  anyBatch,
);

test("P7, P8, E1: clients that edit, resend and disconnect converge, and each edit is applied once or refused", () => {
  const seen = { committed: 0, conflicts: 0 };
  const property = fc.property(fc.array(step, { minLength: 200, maxLength: 250 }), (steps) => {
    const { server, state, clients, moves, settled } = network();
    for (const [n, [move, who, mutations]] of steps.entries()) moves[move](clients[who], mutations, `edit${n}`);
    for (const client of clients) moves.connect(client);
    while (clients.some(({ up, down }) => up.length + down.length > 0)) {
      for (const client of clients) for (const move of [moves.serve, moves.hear]) move(client);
    }
    for (const { replica } of clients) {
      expect(replica.pending).toEqual([]);
      expect(replica.confirmed).toEqual(overTheWire(state()));
    }
    for (const [id, outcomes] of settled) {
      expect(outcomes).toHaveLength(1);
      const versions = server.commits.filter((commit) => commit.id === id).map(({ version }) => version);
      expect(versions).toEqual(outcomes[0].error ? [] : [outcomes[0].version]);
      seen.committed += versions.length;
      seen.conflicts += Number(outcomes[0].error?.code === "conflict");
    }
  });
  fc.assert(property, { seed: 2030, numRuns: 60 });
  expect(seen.committed).toBeGreaterThan(300);
  expect(seen.conflicts).toBeGreaterThan(3);
});
