// A question of lettered parts. In the true/false drill, each is marked as soon as it is answered.

import { ask } from "./api.js";
import { behindAClick, blocks, el, fill, guarded, say } from "./dom.js";
import { noteMistakes } from "./record.js";
import { keep, recall } from "./store.js";
import { figures, isFull, verdictNote } from "./verdict.js";

/**
 * The plain answer sheet. A control is named "QUESTION|LABEL", and a part may have two.
 * @param {HTMLFormElement} form
 */
function sheetOf(form) {
  const answers = new FormData(form);
  const line = (/** @type {string} */ name) => `${name.split("|")[1]} ${answers.getAll(name).filter(Boolean).join(", ")}`;
  return ["Question 1", ...[...new Set(answers.keys())].map(line)].join("\n");
}

/**
 * Fills the controls in as they were before a reload, and keeps each change.
 * @param {HTMLFormElement} form
 */
function keepAnswers(form) {
  const name = `answers ${location.search}`;
  const controls = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("input, textarea")]);
  const kept = recall("sessionStorage", name, /** @type {[string, boolean][]} */ ([]));
  if (kept.length === controls.length) {
    controls.forEach((control, index) => ([control.value, control.checked] = kept[index]));
  }
  const save = () => keep("sessionStorage", name, controls.map((control) => [control.value, control.checked]));
  form.addEventListener("input", save);
}

/**
 * @param {import("./api.js").Question} question
 * @param {() => HTMLElement} another
 */
export function partsView(question, another) {
  const drill = new URLSearchParams(location.search).get("kind") === "true-false";
  const total = el("div", { id: "total", role: "status" });
  /** @type {Map<string, { place: HTMLElement, shown: string }>} */
  const verdicts = new Map();
  let latest = 0;

  /** @param {import("./api.js").MarkedPart} part */
  const show = (part) => {
    const verdict = verdicts.get(`(${part.label})`);
    // Redrawing a verdict that stands would close its explanation and announce it again.
    if (!verdict || verdict.shown === JSON.stringify(part)) return;
    verdict.shown = JSON.stringify(part);
    const why = () => behindAClick(`why-${part.label}`, say("why"), async () => [blocks(part.html)]);
    fill(verdict.place, verdictNote(part, part.html.trim() && (drill ? blocks(part.html) : why())));
    noteMistakes(part.label, part.diagnosis);
  };

  /** @param {boolean} whole Whether blank parts are told too. */
  const mark = async (whole) => {
    const turn = ++latest;
    const marked = await ask("mark", { sheet: sheetOf(form) });
    if (turn !== latest) return;
    const answered = marked.parts.filter(({ verdict }) => verdict !== "blank");
    (whole ? marked.parts : answered).forEach(show);
    const progress = { right: answered.filter(isFull).length, answered: answered.length };
    const done = whole || answered.length === marked.parts.length;
    const line = done ? say("result", figures(marked)) : say("drill-progress", progress);
    const unread = marked.unread.map((why) => el("p", { class: "note warning" }, why));
    fill(total, ...unread, el("p", { class: "result" }, el("strong", {}, line), done && another()));
  };

  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    return mark(true);
  };
  const check = !drill && el("button", { id: "check", class: "primary" }, say("check-all"));
  const solution = behindAClick("solution", say("solution"), async () => [blocks((await ask("solution")).html)]);
  const change = () => drill && mark(false);
  /** @type {HTMLFormElement} */
  const form = el("form", { class: "card", submit, change }, blocks(question.html), check, total, solution);
  for (const part of form.querySelectorAll(".part")) {
    const label = part.querySelector("[name]")?.getAttribute("name")?.split("|")[1];
    const place = el("div", { class: "marked", role: "status" });
    part.querySelector(":scope > div")?.append(place);
    if (label) verdicts.set(label, { place, shown: "" });
  }
  keepAnswers(form);
  if (form.querySelector(":checked")) guarded(change);
  return form;
}
