// Works out a job's answers off the page's thread, and sends each as it is ready.

import start, { Playground } from "./reward_playground.js";

/** A slice of a simulation grows until it takes about this many milliseconds. */
const SLICE_TIME = 50;

const started = start();

/** @param {Answer} answer */
const send = (answer) => postMessage(answer);

/**
 * @param {Playground} playground
 * @param {Job} job
 */
function answer(playground, { question, rolls }) {
  /** @type {Loaded} */
  const loaded = JSON.parse(playground.loaded());
  const tables = loaded.tables ?? [];
  question.table = tables.includes(question.table) ? question.table : (tables[0] ?? "");
  send({ is: "loaded", loaded, table: question.table });
  if (tables.length === 0) return;

  /** @type {Odds} */
  const odds = JSON.parse(playground.odds(JSON.stringify(question)));
  const drop = odds.drops.find((row) => row.key === question.drop) ?? odds.drops[0];
  send({ is: "odds", odds, drop });
  if (!drop) return;

  const about = JSON.stringify({ ...question, drop: drop.key });
  send({ is: "plots", plots: JSON.parse(playground.plots(about)), drop });
  simulate(playground, about, rolls);
}

/**
 * @param {Playground} playground
 * @param {string} question
 * @param {number} wanted
 */
function simulate(playground, question, wanted) {
  /** @type {Sums} */
  const sums = new Map();
  for (let slice = 0, size = 16, rolls = 0; rolls < wanted; slice++) {
    size = Math.min(size, wanted - rolls);
    const start = performance.now();
    /** @type {Row[]} */
    const rows = JSON.parse(playground.sample(question, slice, size));
    for (const { key, chance, mean } of rows) {
      const { hits, total } = sums.get(key) ?? { hits: 0, total: 0 };
      sums.set(key, { hits: hits + chance * size, total: total + mean * size });
    }
    rolls += size;
    send({ is: "sample", rolls, sums });
    if (performance.now() - start < SLICE_TIME) size *= 2;
  }
}

addEventListener("message", async (/** @type {MessageEvent<Job>} */ { data: job }) => {
  try {
    await started;
    const playground = Playground.read(job.text);
    try {
      answer(playground, job);
    } finally {
      playground.free();
    }
  } catch (reason) {
    send({ is: "refusal", reason: String(reason) });
  }
  send({ is: "done" });
});
