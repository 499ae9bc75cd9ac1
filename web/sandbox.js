// A student's own examples, solved as they type.

import { ask, catalogue } from "./api.js";
import { blocks, el, fill, guarded, optionsOf, say } from "./dom.js";
import { SpaceDiagram } from "./space.js";
import { keep, recall } from "./store.js";

/** Milliseconds without a keystroke before the server is asked. */
const PAUSE = 350;

export function sandboxView() {
  const heading = el("h1", {}, say("nav-sandbox"));
  if (!catalogue.sandbox) return el("div", { class: "narrow" }, heading, el("p", {}, say("sandbox-off")));
  const fault = el("pre", { id: "fault", role: "status" });
  const solution = el("div", { class: "desk" });
  const diagram = new SpaceDiagram();
  let [timer, latest] = [0, 0];

  const solve = async () => {
    const turn = ++latest;
    keep("sessionStorage", "sandbox", text.value);
    const solved = await ask("sandbox", { text: text.value, positive: positive.value });
    if (turn !== latest) return;
    // The last solution stays while the text is half typed, marked as no longer its own.
    solution.inert = "fault" in solved;
    if ("fault" in solved) return fill(fault, solved.fault);
    fill(fault, solved.notes.join("\n"));
    diagram.draw(solved.spaces, solved.positives);
    const worked = el("section", { id: "worked", class: "card" }, el("h2", {}, say("sandbox-solution")), blocks(solved.html));
    fill(solution, diagram.element, worked);
  };
  const input = () => {
    clearTimeout(timer);
    timer = setTimeout(() => guarded(solve), PAUSE);
  };
  const change = () => {
    text.value = catalogue.samples.find(({ name }) => name === sample.value)?.text ?? "";
    return solve();
  };

  const text = el("textarea", { id: "examples", rows: 16, spellcheck: "false", autocapitalize: "off", input });
  const positive = el("input", { id: "positive", autocomplete: "off", input });
  const samples = [{ name: "", title: say("sandbox-table") }, ...catalogue.problems];
  /** @type {HTMLSelectElement} */
  const sample = el("select", { id: "sample", change }, ...optionsOf(samples, ""));
  text.value = recall("sessionStorage", "sandbox", catalogue.samples[0].text);
  guarded(solve);

  const labelled = (/** @type {string} */ key, /** @type {Element} */ control) =>
    el("label", {}, el("span", {}, say(key)), control);
  const controls = [labelled("sandbox-sample", sample), labelled("sandbox-input", text), fault, labelled("sandbox-positive", positive)];
  const entry = el("div", { class: "stage entry" }, el("p", {}, say("sandbox-text")), ...controls);
  return el("div", { class: "wide" }, el("div", { class: "heading" }, heading), el("div", { class: "trace" }, entry, solution));
}
