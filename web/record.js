// The student's record of mistakes, which never leaves the browser.

import { catalogue } from "./api.js";
import { button, el, fill, say } from "./dom.js";
import { keep, recall } from "./store.js";

export const record = el("section", { id: "record", class: "card" });

/** @returns {Record<string, number>} */
const counts = () => recall("localStorage", "mistakes", {});

/** @param {string} name */
export const mistakeTitle = (name) => catalogue.mistakes.find((mistake) => mistake.name === name)?.title ?? name;

/**
 * Counts mistakes, each once for a step or part however often it is checked.
 * @param {string} place
 * @param {string[]} mistakes
 */
export function noteMistakes(place, mistakes) {
  const name = `counted ${location.search} ${place}`;
  const counted = recall("sessionStorage", name, /** @type {string[]} */ ([]));
  const fresh = mistakes.filter((mistake) => !counted.includes(mistake));
  if (!fresh.length) return;
  keep("sessionStorage", name, [...counted, ...fresh]);
  const tally = counts();
  for (const mistake of fresh) tally[mistake] = (tally[mistake] ?? 0) + 1;
  save(tally);
}

/** @param {Record<string, number>} tally */
function save(tally) {
  keep("localStorage", "mistakes", tally);
  drawRecord();
}

export function drawRecord() {
  const tally = counts();
  const made = catalogue.mistakes.filter(({ name }) => tally[name]).sort((a, b) => tally[b.name] - tally[a.name]);
  const rows = made.map(({ name, title, kind }) => {
    const href = `?${new URLSearchParams({ kind, exposes: name })}`;
    const label = say("mistakes-practise-one", { mistake: title });
    const count = el("small", {}, say("mistakes-count", { count: tally[name] }));
    const link = el("a", { class: "button", href, "aria-label": label }, say("mistakes-practise"));
    return el("li", {}, el("span", {}, title, " ", count), link);
  });
  fill(
    record,
    el("h2", {}, say("mistakes")),
    rows.length ? el("ul", {}, ...rows) : el("p", { class: "aside" }, say("mistakes-none")),
    rows.length > 0 && button("forget", say("mistakes-forget"), () => save({}), { class: "quiet" }),
  );
}
