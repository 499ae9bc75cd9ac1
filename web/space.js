// The version space as a band between G above and S below, which narrows with each example.

import { blocks, button, el, fill, keepingFocus, say, shape } from "./dom.js";

/** @typedef {import("./api.js").Space} Space */

const HEIGHT = 100;

/**
 * The band's edges at each step. Its height is the logarithm of the size, so the edges meet on convergence.
 * A positive example takes what is lost from below, and a negative from above.
 * @param {Space[]} spaces
 * @param {boolean[]} positives
 */
function edges(spaces, positives) {
  const heights = spaces.map(({ amount }) => (amount === null ? Infinity : Math.log(Math.max(1, amount))));
  const tallest = Math.max(1, ...heights.filter(Number.isFinite)) + (heights.includes(Infinity) ? 2 : 0);
  let [top, bottom] = [0, HEIGHT];
  return heights.map((logarithm, index) => {
    const height = HEIGHT * Math.min(1, logarithm / tallest);
    if (positives[index - 1]) bottom = Math.min(HEIGHT, top + height);
    else top = Math.max(0, bottom - height);
    return { top, bottom };
  });
}

/**
 * @param {Space[]} spaces
 * @param {boolean[]} positives
 * @param {number} shown
 */
function band(spaces, positives, shown) {
  const columns = edges(spaces, positives);
  // Each step is level for most of its column, so that a lone one shows too.
  const line = (/** @type {"top" | "bottom"} */ edge) =>
    columns.flatMap((column, index) => [0.2, 0.8].map((offset) => `${index + offset},${column[edge]}`));
  const { top, bottom } = columns[shown];
  return shape(
    "svg",
    { class: "band", viewBox: `0 0 ${positives.length + 1} ${HEIGHT}`, preserveAspectRatio: "none", "aria-hidden": "true" },
    shape("polygon", { points: [...line("top"), ...line("bottom").reverse()].join(" ") }),
    shape("polygon", { points: `${shown + 0.2},${top} ${shown + 0.8},${top} ${shown + 0.8},${bottom} ${shown + 0.2},${bottom}` }),
    shape("polyline", { class: "G", points: line("top").join(" ") }),
    shape("polyline", { class: "S", points: line("bottom").join(" ") }),
  );
}

export class SpaceDiagram {
  element = el("section", { id: "space", class: "card" });

  /** @param {string} [source] Whose borders these are. */
  constructor(source = "") {
    this.note = `${say("space-note")} ${source}`;
  }

  /**
   * @param {Space[]} spaces From the start, as far as they are known.
   * @param {boolean[]} positives Each example's class.
   * @param {number} [shown] The one whose members are drawn.
   */
  draw(spaces, positives, shown = spaces.length - 1) {
    const columns = [say("space-start"), ...positives.map((positive, index) => `${positive ? "+" : "−"}${index + 1}`)];
    const buttons = columns.map((step, index) => {
      const size = spaces[index]?.size;
      const own = button(`space-${index}`, "", () => this.draw(spaces, positives, index), {
        disabled: !size,
        "aria-pressed": String(index === shown),
        title: size && say("space-step", { size }),
      });
      fill(own, el("small", {}, step), " ", el("b", {}, size ?? "·"));
      return own;
    });
    const letters = el("div", { class: "letters", "aria-hidden": "true" }, el("b", { class: "G" }, "G"), el("b", { class: "S" }, "S"));
    const plot = el("div", { style: `--columns: ${columns.length}` }, band(spaces, positives, shown), el("div", { class: "sizes" }, ...buttons));
    const heading = [el("h2", {}, say("space")), el("p", { class: "aside" }, this.note)];
    const chart = el("div", { class: "chart" }, letters, el("div", { class: "plot" }, plot));
    keepingFocus(() => fill(this.element, ...heading, chart, blocks(spaces[shown].html)));
  }
}
