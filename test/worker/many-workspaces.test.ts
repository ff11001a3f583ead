import { expect, onTestFinished, test } from "vitest";
import { chain, client, signUp, until } from "../support/client.ts";
import { startStandIn } from "../support/stand-in.ts";

async function standIn(script) {
  const model = await startStandIn(script);
  onTestFinished(model.stop);
  return model;
}

const asking = (dataset) =>
  chain(
    ["rows", "dataset", { dataset }],
    ["ask", "generate", { model: "model", prompt: "{{ text }}", as: "reply" }],
    ["out", "output"],
  );

const numbered = (count, word) => Array.from({ length: count }, (_, n) => ({ n, text: `${word} ${n}` }));

test("50 workspaces that edit and run at once, with the same names and prompts, each get their own results", async () => {
  const model = await standIn(({ prompt, headers }) => `${headers.authorization} on ${prompt}`);
  const people = await Promise.all(Array.from({ length: 5 }, () => signUp()));
  const work = async (_, index) => {
    const person = people[index % people.length];
    const owner = client({
      ...person,
      workspace: (await person.call("POST /api/workspaces", { name: `Team ${index}` })).id,
    });
    const rows = numbered(60, "row").map((row) => ({ ...row, team: index }));
    await Promise.all([
      owner.upload("rows", rows),
      owner.call("PUT W/models/model", model.endpoint({ apiKey: `key-${index}` })),
    ]);
    const { id } = await owner.call("POST W/pipelines", asking("rows"));
    const edit = (...mutations) => owner.call(`POST W/pipelines/${id}/mutations`, { mutations });
    await edit(
      { type: "disconnect", from: "rows", to: "ask" },
      {
        type: "add_node",
        id: "few",
        op: "filter",
        params: { where: `n >= ${index} && n < ${index + 3}` },
        from: "rows",
      },
      { type: "connect", from: "few", to: "ask" },
    );
    const { id: run } = await owner.call(`POST W/pipelines/${id}/runs`);
    await edit({ type: "set_params", id: "few", params: { where: "n < 0" } });
    expect((await owner.wait(run, { every: 200 })).status).toBe("succeeded");
    expect(await owner.rows(run, "out")).toEqual(
      rows.slice(index, index + 3).map((row) => ({ ...row, reply: `Bearer key-${index} on ${row.text}` })),
    );
  };
  await Promise.all(Array.from({ length: 50 }, work));
  expect(model.calls).toHaveLength(150);
});

test("R8: a large run starves no small one, in its own workspace or another", async () => {
  const model = await standIn(() => ({ delay: 20 }));
  const [busy, other] = await Promise.all([signUp(), signUp()]);
  const prepare = async (owner, dataset, count) => {
    await Promise.all([
      owner.upload(dataset, numbered(count, dataset)),
      owner.call("PUT W/models/model", model.endpoint({ maxConcurrency: 4 })),
    ]);
    return (await owner.call("POST W/pipelines", asking(dataset))).id;
  };
  const [large, beside, elsewhere] = [
    await prepare(busy, "large", 20_000),
    await prepare(busy, "small", 10),
    await prepare(other, "other", 10),
  ];
  const { id } = await busy.call(`POST W/pipelines/${large}/runs`);
  await until(() => model.calls.length > 8);
  const small = await Promise.all([busy.run(beside), other.run(elsewhere)]);
  expect(small.map(({ status }) => status)).toEqual(["succeeded", "succeeded"]);
  expect((await busy.call(`POST W/runs/${id}/cancel`)).status).toBe("cancelled");
  // Counted in calls, not in time. In a plain queue they would wait behind a thousand.
  const places = model.calls
    .filter(({ prompt }) => !prompt.startsWith("other"))
    .flatMap(({ prompt }, place) => (prompt.startsWith("small") ? place : []));
  expect(places.at(-1) - places[0]).toBeLessThan(100);
});
