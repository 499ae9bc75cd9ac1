// A mark with its verdict and named mistakes, for a step or a part.

import { el, say } from "./dom.js";
import { mistakeTitle } from "./record.js";

/** @typedef {import("./api.js").Verdict} Verdict */

/** @param {{ marks: number, out_of: number }} marked */
export function figures({ marks, out_of }) {
  return { marks: Number(marks.toFixed(2)), out_of: Number(out_of.toFixed(2)) };
}

/** @param {Verdict} marked */
export const isRight = ({ verdict }) => verdict === "right" || verdict === "follow-through";

/** @param {Verdict} marked */
export const isFull = (marked) => isRight(marked) && figures(marked).marks === figures(marked).out_of;

/** @param {Verdict} marked */
export function tone(marked) {
  if (isFull(marked)) return "good";
  return marked.verdict === "wrong" && (marked.marks <= 0 || marked.diagnosis.length) ? "bad" : "warning";
}

/**
 * @param {Verdict} marked
 * @param {import("./dom.js").Child[]} details
 */
export function verdictNote(marked, ...details) {
  const partly = isRight(marked) ? !isFull(marked) : marked.verdict === "wrong" && marked.marks > 0;
  const words = el("strong", {}, say(`verdict-${partly ? "partly" : marked.verdict}`));
  const heading = el("p", { class: "verdict" }, words, " ", el("span", {}, say("score", figures(marked))));
  const mistakes = marked.diagnosis.map((name) => el("p", { class: "mistake" }, mistakeTitle(name)));
  return el("div", { class: `note ${tone(marked)}` }, heading, ...mistakes, ...details);
}
