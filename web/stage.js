// The problem as it is drawn, and what lights up in it when a student points at a hypothesis.

import { ask } from "./api.js";
import { blocks, el, fill, say } from "./dom.js";

/** @typedef {import("./api.js").Coverage} Coverage */

export class Stage {
  /**
   * @param {string} setting The story and the language, as HTML.
   * @param {import("./api.js").Trace} trace
   */
  constructor(setting, trace) {
    const [language, data] = [blocks(setting), blocks(trace.data)];
    this.element = el("section", { class: "stage", "aria-label": say("the-problem"), tabindex: 0 }, language, data);
    this.caption = el("p", { id: "pointing", class: "aside" }, say("pointing-idle"));
    this.rows = [...data.querySelectorAll("tbody tr")];
    this.picture = data.querySelector("svg");
    this.plainPicture = [...(this.picture?.childNodes ?? [])];
    const drawings = [...language.querySelectorAll("svg")];
    /** Each slot's labels, if its taxonomy is drawn. */
    this.labels = trace.slots.map(({ drawn }) => [...((drawn && drawings.shift()?.querySelectorAll("text")) || [])]);
    /** @type {Map<string, import("./api.js").Reading>} */
    this.readings = new Map();
    this.pointedAt = "";
  }

  /** @param {number} index */
  highlightExample(index) {
    this.rows.forEach((row, own) => {
      row.ariaCurrent = own === index ? "step" : null;
      row.classList.toggle("later", own > index);
    });
  }

  /**
   * What was typed, as the grader reads it.
   * @param {string} text
   */
  async read(text) {
    const reading = this.readings.get(text) ?? (await ask("read", { text }));
    this.readings.set(text, reading);
    return reading;
  }

  /**
   * Shows what a hypothesis covers. An empty text shows nothing.
   * @param {string} text
   */
  async pointAt(text) {
    this.pointedAt = text;
    const members = text ? (await this.read(text)).members : [];
    if (this.pointedAt === text) this.light(members.length === 1 ? members[0] : undefined);
  }

  /** @param {Coverage} [coverage] */
  light(coverage) {
    this.labels.forEach((labels, slot) => {
      const nodes = coverage?.nodes[slot];
      for (const label of labels) {
        label.classList.toggle("named", nodes?.named === label.textContent);
        label.classList.toggle("covered", nodes?.covered.includes(label.textContent) ?? false);
      }
    });
    this.rows.forEach((row, index) => row.classList.toggle("covered", coverage?.examples[index] ?? false));
    this.element.classList.toggle("pointing", Boolean(coverage));
    const outlined = coverage && blocks(coverage.picture).querySelector("svg");
    this.picture?.replaceChildren(...(outlined ? outlined.childNodes : this.plainPicture));
    if (!coverage) return fill(this.caption, say("pointing-idle"));
    const numbers = coverage.examples.flatMap((covered, index) => (covered ? [index + 1] : [])).join(", ");
    const examples = say(numbers ? "pointing-covers" : "pointing-none", { numbers });
    fill(this.caption, el("code", {}, coverage.text), ` ${coverage.sentence} ${examples}`);
  }
}
