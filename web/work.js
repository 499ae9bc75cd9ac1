// A student's work on a trace, and the plain answer sheet that it amounts to.

import { SIDES } from "./api.js";
import { keep, recall } from "./store.js";

/**
 * @typedef {import("./api.js").Side} Side
 * @typedef {import("./api.js").Sets} Sets
 * @typedef {{ text: string, struck: boolean, reason: string }} Member
 *
 * @typedef {object} Step
 * @property {Sets} before
 * @property {Record<Side, Member[]>} borders
 * @property {string} rest Why the candidates that are not named were pruned.
 * @property {string} ending
 * @property {import("./api.js").Checked} [checked] Absent from the last change until the next check.
 * @property {import("./api.js").Space} [space]
 */

/** @param {string} text */
const member = (text) => ({ text, struck: false, reason: "" });

/**
 * @param {Sets} before
 * @returns {Step}
 */
const stepFrom = (before) => ({ before, borders: { G: before.G.map(member), S: before.S.map(member) }, rest: "", ending: "" });

/**
 * The borders that a step leaves.
 * @param {Step} step
 * @returns {Sets}
 */
export function kept({ borders }) {
  const texts = (/** @type {Side} */ side) => borders[side].filter(({ struck }) => !struck).map(({ text }) => text);
  return { G: texts("G"), S: texts("S") };
}

/**
 * Adds a hypothesis, or brings it back if it was struck out.
 * @param {Step} step
 * @param {Side} side
 * @param {string} text
 */
export function add(step, side, text) {
  const present = step.borders[side].find((other) => other.text === text);
  if (present) present.struck = false;
  else step.borders[side].push(member(text));
}

/**
 * Strikes and adds until a step leaves these borders. The reasons are still the student's to give.
 * @param {Step} step
 * @param {Sets} borders
 */
export function take(step, borders) {
  for (const side of SIDES) {
    for (const own of step.borders[side]) own.struck = true;
    for (const text of borders[side]) add(step, side, text);
  }
}

export class Work {
  /** @param {import("./api.js").Trace} trace */
  constructor(trace) {
    this.count = trace.examples.length;
    // A lecturer may change the bank, and with it the problem at an address.
    this.name = `work ${location.search} ${JSON.stringify(trace.examples)}`;
    const { steps, index } = recall("sessionStorage", this.name, { steps: [stepFrom(trace.start)], index: 0 });
    this.steps = steps;
    this.index = index;
  }

  get step() {
    return this.steps[this.index];
  }

  /** Whether the run stops here: at the last example, or with nothing left in either border. */
  get isLast() {
    return this.index === this.count - 1 || Object.values(kept(this.step)).every((border) => !border.length);
  }

  /** The steps that can be visited: each follows a checked one. */
  get reached() {
    const unchecked = this.steps.findIndex((step) => !step.checked);
    return unchecked < 0 ? this.steps.length : unchecked + 1;
  }

  save() {
    keep("sessionStorage", this.name, { steps: this.steps, index: this.index });
  }

  /** After a change, marks from here on no longer stand. */
  uncheck() {
    for (const step of this.steps.slice(this.index)) delete step.checked;
  }

  /** Later work is kept only while it starts from the borders that this step leaves. */
  dropStale() {
    const next = this.steps[this.index + 1];
    if (next && JSON.stringify(next.before) !== JSON.stringify(kept(this.step))) this.steps.length = this.index + 1;
  }

  advance() {
    this.steps[this.index + 1] ??= stepFrom(kept(this.step));
    this.index += 1;
  }

  /** The sheet as far as the present step. */
  sheet() {
    const lines = this.steps.slice(0, this.index + 1).flatMap((step, index) => {
      const named = Object.values(step.borders).flat().filter(({ struck, reason }) => struck && reason);
      const reasons = [...named, { text: "the rest", reason: step.rest }].filter(({ reason }) => reason);
      const pruned = reasons.map(({ text, reason }) => `${text}: ${reason}`).join("; ");
      const borders = SIDES.map((side) => `${side}${index + 1} = {${kept(step)[side].join(", ")}}`);
      return pruned ? [...borders, `Pruned ${index + 1}: ${pruned}`] : borders;
    });
    if (this.isLast && this.step.ending) lines.push(`Ending: ${this.step.ending}`);
    return lines.join("\n");
  }
}
