import { TOKENIZER } from "./tokens.ts";

const median = (values) => {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2;
};

/** The 95% Wilson interval of a rate. */
function wilson(passed, tries) {
  const z = 1.96;
  const centre = passed + (z * z) / 2;
  const spread = z * Math.sqrt((passed * (tries - passed)) / tries + (z * z) / 4);
  return [centre - spread, centre + spread].map((bound) => bound / (tries + z * z));
}

const percent = (rate) => `${(rate * 100).toFixed(1)}%`;

export function printTrial({ task, fault, calls, tokens, seconds }, { verbose }) {
  if (verbose) for (const { name, input, text } of calls) console.log(`> ${name} ${JSON.stringify(input)}\n${text}`);
  const rejected = calls.filter(({ isError }) => isError).length;
  const figures = `${calls.length} calls${rejected ? ` (${rejected} refused)` : ""}, ${tokens} tokens, ${seconds.toFixed(1)} s`;
  console.log(`${fault ? "FAIL" : "pass"}  ${task.padEnd(16)} ${figures}${fault ? `\n${fault.slice(0, 1500)}` : ""}`);
}

export function printSummary(title, trials) {
  const passed = trials.filter(({ fault }) => !fault).length;
  const [low, high] = wilson(passed, trials.length);
  const middle = (read) => median(trials.map(read));
  console.log(`\n${title}`);
  console.log(
    `Passed ${passed} of ${trials.length}: ${percent(passed / trials.length)} (95% interval ${percent(low)} to ${percent(high)})`,
  );
  console.log(`Median tool calls (counted): ${middle(({ calls }) => calls.length)}`);
  console.log(`Median input tokens (estimated with ${TOKENIZER}): ${middle(({ tokens }) => tokens)}`);
  if (trials.every(({ billed }) => billed)) {
    console.log(`Median input tokens (counted by the provider): ${middle(({ billed }) => billed.input)}`);
    const priced = trials.every(({ billed }) => billed.cost !== null);
    console.log(
      `Median cost: ${priced ? `$${middle(({ billed }) => billed.cost).toFixed(4)}` : "unknown, for want of a price"}`,
    );
  }
  console.log(`Median time: ${middle(({ seconds }) => seconds).toFixed(1)} s`);
}
