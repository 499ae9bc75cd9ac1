// Small helpers for words and elements.

import { Refused, catalogue } from "./api.js";

/**
 * @typedef {Node | string | false | null | undefined} Child
 * @typedef {Record<string, string | number | boolean | undefined | ((event: Event) => unknown)>} Attributes
 */

/**
 * A phrase of `page.toml`.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function say(key, values = {}) {
  return (catalogue.words[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => String(values[name] ?? ""));
}

/**
 * Replaces an element's children, leaving out those that are false or absent.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function is a listener for the event of that name.
 * @param {Child[]} children
 */
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, (event) => guarded(() => value(event)));
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  return dress(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function shape(tag, attributes, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string} id
 * @param {string} text
 * @param {() => unknown} click
 * @param {Attributes} [attributes]
 */
export function button(id, text, click, attributes = {}) {
  return el("button", { id, type: "button", click, ...attributes }, text);
}

/**
 * @param {import("./api.js").Option[]} options
 * @param {string | null} chosen
 */
export function optionsOf(options, chosen) {
  return options.map(({ name, title }) => el("option", { value: name, selected: name === chosen }, title));
}

/**
 * Blocks as the server rendered them, with users' text escaped there.
 * @param {string} html
 */
export function blocks(html) {
  const element = el("div", { class: "blocks" });
  element.innerHTML = html;
  // What scrolls sideways on a phone must be reachable by keyboard.
  for (const wide of element.querySelectorAll(".table, figure")) wide.setAttribute("tabindex", "0");
  return element;
}

/**
 * Something that is fetched only when its summary is clicked.
 * @param {string} id
 * @param {string} summary
 * @param {() => Promise<Child[]>} content
 */
export function behindAClick(id, summary, content) {
  const body = el("div");
  const toggle = async () => details.open && fill(body, ...(await content()));
  /** @type {HTMLDetailsElement} */
  const details = el("details", { id, toggle }, el("summary", {}, summary), body);
  return details;
}

/**
 * Redraws, and gives the focus back to the control of the same id.
 * @param {() => void} draw
 */
export function keepingFocus(draw) {
  const id = document.activeElement?.id;
  draw();
  if (id) document.getElementById(id)?.focus({ preventScroll: true });
}

export const alarm = el("p", { id: "alarm", role: "alert" });

/**
 * Tells the student of a request that failed. Any other error is a bug, and is thrown on.
 * @param {() => unknown} action
 */
export async function guarded(action) {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    alarm.textContent = say("failed", { why: error.message });
  }
}
