// The playground's page: it sends the text to a worker after each change, and shows the answers.

import { byId, element } from "./dom.js";
import { figure, percent } from "./figures.js";
import { plot } from "./plot.js";

/** Milliseconds of quiet after a key, before the text is read. */
const PAUSE = 120;
/** A page with more rows than this would be slow to draw. */
const MOST_ROWS = 300;
const STORED_TEXT = "reward_playground/text";

const text = byId("text", HTMLTextAreaElement);
const tables = byId("table", HTMLSelectElement);
const inputs = byId("inputs", HTMLElement);
const simulate = byId("simulate", HTMLButtonElement);
const answers = byId("answers", HTMLElement);
const status = byId("status", HTMLElement);

/** @type {Question} */
const question = { table: "", numbers: Object.create(null), flags: [], drop: null };
/** @type {Map<string, { chance: HTMLElement, mean: HTMLElement }>} */
const observedCells = new Map();
/** @type {Worker | undefined} */
let worker;
let isWorking = false;

/** Starts a job, in place of any that is still running. */
function ask(rolls = 0) {
  stop();
  worker ??= newWorker();
  isWorking = true;
  answers.ariaBusy = "true";
  simulate.textContent = rolls > 0 ? "Stop" : "Simulate";
  /** @type {Job} */
  const job = { text: text.value, question, rolls };
  worker.postMessage(job);
}

function stop() {
  if (isWorking) {
    worker?.terminate();
    worker = undefined;
  }
  isWorking = false;
  answers.ariaBusy = "false";
  simulate.textContent = "Simulate";
}

function newWorker() {
  const made = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  made.onmessage = (/** @type {MessageEvent<Answer>} */ { data }) => made === worker && show(data);
  made.onerror = () => showRefusal("The playground could not be loaded. Reload the page to try again.");
  return made;
}

/** @param {Answer} answer */
function show(answer) {
  switch (answer.is) {
    case "loaded":
      return showLoaded(answer.loaded, answer.table);
    case "odds":
      return showOdds(answer.odds, answer.drop);
    case "plots":
      return showPlots(answer.plots, answer.drop);
    case "sample":
      return showSample(answer.rolls, answer.sums);
    case "refusal":
      return showRefusal(answer.reason);
    case "done":
      isWorking = false;
      return stop();
  }
}

/** @param {string} reason */
function showRefusal(reason) {
  byId("refusal", HTMLElement).textContent = reason;
  answers.classList.toggle("outdated", reason !== "");
}

/**
 * @param {Loaded} loaded
 * @param {string} table
 */
function showLoaded({ report, line, tables: names }, table) {
  const problems = byId("problems", HTMLElement);
  problems.hidden = report === "";
  problems.className = names ? "warning" : "error";
  byId("report", HTMLElement).textContent = report;
  const button = byId("go-to-line", HTMLButtonElement);
  button.hidden = line === null;
  button.textContent = `Go to line ${line}`;
  button.onclick = () => selectLine(line ?? 1);
  if (!names) return showRefusal("The text has an error.");
  showRefusal(names.length === 0 ? "The text has no loot table." : "");
  question.table = table;
  tables.replaceChildren();
  for (const name of names) tables.add(new Option(name, name, false, name === table));
}

/** @param {number} line */
function selectLine(line) {
  const lines = text.value.split("\n", line);
  const end = lines.join("\n").length;
  text.focus();
  text.setSelectionRange(end - (lines.at(-1) ?? "").length, end);
  text.scrollTop = (line - 4) * parseFloat(getComputedStyle(text).lineHeight);
}

/**
 * @param {Odds} odds
 * @param {Row | undefined} chosen
 */
function showOdds({ variables, flags, drops }, chosen) {
  // A field that is being typed in must stay.
  const names = JSON.stringify([variables, flags]);
  if (inputs.dataset.names !== names) inputs.replaceChildren(...variables.map(numberField), ...flags.map(flagField));
  inputs.dataset.names = names;
  observedCells.clear();
  byId("simulated", HTMLElement).textContent = "";
  byId("rows", HTMLElement).replaceChildren(...drops.slice(0, MOST_ROWS).map((row) => rowOf(row, row === chosen)));
  byId("note", HTMLElement).textContent = [
    drops.length === 0 ? "Nothing can drop." : "Click a drop for its plots.",
    drops.length > MOST_ROWS ? `These are the likeliest ${MOST_ROWS} of ${figure(drops.length)}.` : "",
    drops.every((row) => row.exact) ? "The odds are exact." : "~ marks an estimate.",
  ].join(" ");
  if (!chosen) byId("plots", HTMLElement).replaceChildren();
}

/** @param {string} name */
function numberField(name) {
  const field = element("input", { type: "number", value: String(question.numbers[name] ?? 0) });
  field.oninput = () => {
    if (!Number.isSafeInteger(field.valueAsNumber)) return showRefusal(`${name} must be a whole number.`);
    question.numbers[name] = field.valueAsNumber;
    ask();
  };
  return element("label", {}, `${name} `, field);
}

/** @param {string} name */
function flagField(name) {
  const box = element("input", { type: "checkbox", checked: question.flags.includes(name) });
  box.onchange = () => {
    question.flags = question.flags.filter((flag) => flag !== name).concat(box.checked ? [name] : []);
    ask();
  };
  return element("label", {}, box, ` ${name}`);
}

/**
 * @param {Row} row
 * @param {boolean} isChosen
 */
function rowOf({ key, name, kind, chance, mean, exact }, isChosen) {
  /** @param {string} shown */
  const number = (shown) => element("td", { className: "number" }, shown);
  const mark = exact ? "" : "~";
  const observed = { chance: number(""), mean: number("") };
  observedCells.set(key, observed);
  const onclick = () => {
    question.drop = key;
    ask();
  };
  return element(
    "tr",
    { className: isChosen ? "chosen" : "", onclick },
    element("td", {}, element("button", {}, name)),
    element("td", {}, kind),
    number(mark + percent(chance)),
    element("td", {}, element("progress", { value: chance })),
    number(mark + figure(mean)),
    observed.chance,
    observed.mean,
  );
}

/**
 * @param {Plots} plots
 * @param {Row} drop
 */
function showPlots({ totals, wait, exact }, { name }) {
  const how = exact ? "" : ", estimated";
  byId("plots", HTMLElement).replaceChildren(
    plot(`How much ${name} one roll gives${how}`, "bars", totals),
    plot(`The chance of ${name} within so many rolls, with pity${how}`, "line", wait),
  );
}

/**
 * @param {number} rolls
 * @param {Sums} sums
 */
function showSample(rolls, sums) {
  byId("simulated", HTMLElement).textContent = `${figure(rolls)} rolled`;
  for (const [key, cells] of observedCells) {
    const { hits, total } = sums.get(key) ?? { hits: 0, total: 0 };
    cells.chance.textContent = percent(hits / rolls);
    cells.mean.textContent = figure(total / rolls);
  }
}

function keepText() {
  try {
    localStorage.setItem(STORED_TEXT, text.value);
    status.textContent = "";
  } catch {
    status.textContent = "This browser will not keep the text. Copy or download it before you leave.";
  }
}

function keptText() {
  try {
    return localStorage.getItem(STORED_TEXT);
  } catch {
    return null;
  }
}

const example = await (await fetch(new URL("example.ron", import.meta.url))).text();
let typing = 0;
text.oninput = () => {
  clearTimeout(typing);
  typing = setTimeout(() => {
    keepText();
    ask();
  }, PAUSE);
};
tables.onchange = () => {
  question.table = tables.value;
  ask();
};
simulate.onclick = () => (simulate.textContent === "Stop" ? stop() : ask(Number(byId("rolls", HTMLSelectElement).value)));
byId("copy", HTMLElement).onclick = async () => {
  try {
    await navigator.clipboard.writeText(text.value);
    status.textContent = "Copied.";
  } catch {
    text.select();
    status.textContent = "This browser will not let the page copy. The text is selected for you to.";
  }
};
byId("download", HTMLElement).onclick = () => {
  const href = URL.createObjectURL(new Blob([text.value], { type: "application/octet-stream" }));
  element("a", { href, download: "game.rewards.ron" }).click();
  URL.revokeObjectURL(href);
};
byId("reset", HTMLElement).onclick = () => {
  if (text.value !== example && !confirm("Replace your text with the example?")) return;
  text.value = example;
  keepText();
  ask();
};
text.value = keptText() ?? example;
ask();
