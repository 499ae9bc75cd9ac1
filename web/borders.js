// G and S of one step, to strike out and give reasons in.

import { SIDES, catalogue } from "./api.js";
import { button, el, optionsOf, say } from "./dom.js";

/**
 * @typedef {object} Editing
 * @property {import("./work.js").Step} step
 * @property {number} number
 * @property {(change: () => unknown) => void} edit Applies a change to the step.
 * @property {(text?: string) => unknown} point
 */

/**
 * @param {import("./dom.js").Attributes} attributes
 * @param {import("./api.js").Option[]} options
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
function menu(attributes, options, chosen, choose) {
  /** @type {HTMLSelectElement} */
  const select = el("select", { ...attributes, change: () => choose(select.value) }, ...optionsOf(options, chosen));
  return select;
}

/**
 * @param {Editing} editing
 * @param {import("./api.js").Side} side
 * @param {import("./work.js").Member} member
 * @param {number} index
 */
function memberRow({ step, edit, point }, side, member, index) {
  const [id, hypothesis] = [`${side}-${index}`, member.text];
  const [enter, leave] = [() => point(hypothesis), () => point()];
  const isNew = !step.before[side].includes(hypothesis);
  const chip = button(id, hypothesis, () => edit(() => (member.struck = !member.struck)), {
    class: isNew ? "chip new" : "chip",
    "aria-pressed": String(member.struck),
    "aria-label": say("strike", { hypothesis, side }),
    mouseenter: enter,
    focus: enter,
    mouseleave: leave,
    blur: leave,
  });
  const reasons = [{ name: "", title: say("reason-none") }, ...catalogue.reasons];
  const why = { id: `${id}-reason`, "aria-label": say("reason", { hypothesis }) };
  const reason = member.struck && menu(why, reasons, member.reason, (value) => edit(() => (member.reason = value)));
  const remove = () => {
    edit(() => step.borders[side].splice(index, 1));
    document.getElementById(`add-${side}`)?.focus({ preventScroll: true });
  };
  const cross = { class: "quiet cross", "aria-label": say("delete", { hypothesis }) };
  // A finger cannot hover, and a tap on the hypothesis itself strikes it out.
  const eye = button(`${id}-point`, "◎", enter, { class: "quiet cross eye", "aria-label": say("point", { hypothesis }) });
  return el("li", {}, chip, !member.struck && eye, reason, isNew && button(`${id}-delete`, "×", remove, cross));
}

/** @param {Editing} editing */
export function borderBoxes(editing) {
  return SIDES.map((side) => {
    const members = editing.step.borders[side];
    const name = el("b", {}, side, el("sub", {}, String(editing.number)));
    const empty = members.every(({ struck }) => struck) && ` · ${say("border-empty")}`;
    const rows = members.map((member, index) => memberRow(editing, side, member, index));
    const heading = el("h3", {}, name, el("small", {}, say(`border-${side}`), empty));
    return el("div", { class: `border ${side}` }, heading, el("ul", {}, ...rows));
  });
}

/**
 * The one line that dismisses the candidates that were not named.
 * @param {Editing} editing
 */
export function restMenu({ step, edit }) {
  const reasons = catalogue.reasons.map(({ name, title }) => ({ name, title: say("rest-reason", { reason: title }) }));
  const options = [{ name: "", title: say("rest-none") }, ...reasons];
  const select = menu({ id: "rest" }, options, step.rest, (value) => edit(() => (step.rest = value)));
  return el("label", { class: "line" }, el("span", {}, say("rest")), select);
}

/** @param {Editing} editing */
export function endingMenu({ step, edit }) {
  const options = [{ name: "", title: "…" }, ...catalogue.endings];
  const select = menu({ id: "ending" }, options, step.ending, (value) => edit(() => (step.ending = value)));
  return el("label", { class: "line" }, el("span", {}, say("ending")), select);
}
