// A trace, worked one step at a time.

import { ask } from "./api.js";
import { borderBoxes, endingMenu, restMenu } from "./borders.js";
import { Builder } from "./builder.js";
import { behindAClick, blocks, button, el, fill, keepingFocus, say } from "./dom.js";
import { noteMistakes } from "./record.js";
import { SpaceDiagram } from "./space.js";
import { Stage } from "./stage.js";
import { figures, isFull, isRight, tone, verdictNote } from "./verdict.js";
import { Work, add, kept, take } from "./work.js";

/**
 * @param {import("./api.js").Question} question
 * @param {import("./api.js").Trace} trace
 * @param {() => HTMLElement} another
 */
export function traceView(question, trace, another) {
  return new TraceView(question.html, trace, another).element;
}

class TraceView {
  tabs = el("nav", { class: "tabs", "aria-label": say("steps") });
  heading = el("h2", { id: "step", tabindex: -1 });
  borders = el("div", { class: "borders" });
  reasons = el("div");
  actions = el("div", { class: "actions" });
  hints = el("div", { id: "hints", role: "status" });
  verdict = el("div", { id: "verdict", role: "status" });
  answer = el("div");
  result = el("section", { id: "result", class: "card", tabindex: -1, hidden: true });
  diagram = new SpaceDiagram(say("space-own"));
  /** The hints last fetched, and how many of them are shown. */
  hinted = { all: /** @type {string[]} */ ([]), shown: 0 };
  /** Goes up at each change, so that a reply about earlier work is dropped. */
  version = 0;

  /**
   * @param {string} setting
   * @param {import("./api.js").Trace} trace
   * @param {() => HTMLElement} another
   */
  constructor(setting, trace, another) {
    this.trace = trace;
    this.another = another;
    this.work = new Work(trace);
    this.stage = new Stage(setting, trace);
    this.builder = new Builder(trace, this.stage, (side, texts) => {
      this.edit(() => texts.forEach((text) => add(this.work.step, side, text)));
    });
    const how = el("p", { class: "aside" }, say("how"));
    const editor = [this.borders, this.stage.caption, this.builder.element, this.reasons];
    const help = [this.actions, this.verdict, this.hints, this.answer];
    const card = el("section", { class: "card" }, this.tabs, this.heading, how, ...editor, ...help);
    const desk = el("div", { class: "desk" }, card, this.result, this.diagram.element);
    this.element = el("div", { class: "trace" }, this.stage.element, desk);
    this.open(this.work.index);
  }

  get place() {
    return { step: this.work.index + 1, before: this.work.step.before };
  }

  get sheetSoFar() {
    return { step: this.work.index + 1, sheet: this.work.sheet() };
  }

  /** @param {number} index */
  open(index) {
    const { positive, instance } = this.trace.examples[index];
    this.work.index = index;
    this.hinted.shown = 0;
    this.stage.highlightExample(index);
    this.builder.aimAt(positive ? "S" : "G");
    const name = positive ? "positive" : "negative";
    const sign = el("span", { class: `sign ${name}` }, `${positive ? "+" : "−"} ${say(name)}`);
    const count = el("small", {}, say("step-of", { number: index + 1, count: this.work.count }));
    fill(this.heading, count, " ", sign, " ", el("code", {}, instance));
    fill(this.hints);
    fill(this.answer, behindAClick("answer", say("answer"), () => this.modelAnswer()));
    this.draw();
  }

  /** @param {number} index */
  visit(index) {
    this.open(index);
    this.heading.focus();
  }

  /** @param {() => unknown} change */
  edit(change) {
    change();
    this.work.uncheck();
    this.draw();
  }

  draw() {
    const { work, stage, builder } = this;
    this.version += 1;
    this.result.hidden = true;
    work.save();
    /** @type {import("./borders.js").Editing} */
    const editing = {
      step: work.step,
      number: work.index + 1,
      edit: (change) => this.edit(change),
      point: (text) => stage.pointAt(text ?? builder.box.value.trim()),
    };
    keepingFocus(() => {
      fill(this.tabs, ...this.trace.examples.map((_, index) => this.tab(index)));
      fill(this.borders, ...borderBoxes(editing));
      fill(this.reasons, restMenu(editing), work.isLast && endingMenu(editing));
      this.drawActions();
      fill(this.verdict, work.step.checked && this.verdictOn(work.step.checked));
    });
    const spaces = work.steps.slice(0, work.reached).flatMap(({ checked, space }) => (checked && space ? [space] : []));
    this.diagram.draw([this.trace.space, ...spaces], this.trace.examples.map(({ positive }) => positive));
  }

  /** @param {number} index */
  tab(index) {
    const checked = this.work.steps[index]?.checked;
    const score = checked ? `, ${say("score", figures(checked))}` : "";
    const sign = checked ? (isFull(checked) ? " ✓" : " ✗") : "";
    return button(`tab-${index + 1}`, `${index + 1}${sign}`, () => this.visit(index), {
      class: checked && tone(checked),
      disabled: index >= this.work.reached,
      "aria-current": index === this.work.index && "step",
      "aria-label": say("step", { number: index + 1 }) + score,
    });
  }

  drawActions() {
    const { step, isLast } = this.work;
    const full = step.checked && isFull(step.checked);
    const { all, shown } = this.hinted;
    const onward = isLast ? "finish" : full ? "next" : "go-on";
    fill(
      this.actions,
      step.checked
        ? button("next", say(onward), () => (isLast ? this.finish() : this.advance()), { class: full && "primary" })
        : button("check", say("check"), () => this.check(), { class: "primary" }),
      !full && button("hint", say(shown && shown < all.length ? "hint-more" : "hint"), () => this.hint()),
    );
  }

  /** @param {import("./api.js").Checked} checked */
  verdictOn(checked) {
    const differences = checked.differences.flatMap(({ side, missing, extra }) => [
      missing && say("missing", { side, count: missing }),
      extra && say("extra", { side, count: extra }),
    ]);
    if (isFull(checked) || checked.verdict === "unmarked") return verdictNote(checked);
    const summary = isRight(checked) ? say("reasons-lacking") : differences.filter(Boolean).join(" ");
    const why = behindAClick("why", say("why"), async () => [blocks((await ask("explain", this.sheetSoFar)).html)]);
    return verdictNote(checked, summary && el("p", {}, summary), why);
  }

  async check() {
    const { work, version } = this;
    const reached = { step: work.index + 1, borders: kept(work.step) };
    const [checked, space] = await Promise.all([ask("check", this.sheetSoFar), ask("space", reached)]);
    if (version !== this.version) return;
    Object.assign(work.step, { checked, space });
    work.dropStale();
    noteMistakes(`step ${reached.step}`, checked.diagnosis);
    fill(this.hints);
    this.hinted.shown = 0;
    this.draw();
    document.getElementById(isFull(checked) ? "next" : "hint")?.focus({ preventScroll: true });
    this.verdict.scrollIntoView({ block: "nearest" });
  }

  /** One degree more while the same thing is to do, and the first degree again once it is done. */
  async hint() {
    const { version } = this;
    const hints = await ask("hints", { ...this.place, now: kept(this.work.step) });
    if (version !== this.version) return;
    this.hinted = { all: hints, shown: hints.join() === this.hinted.all.join() ? this.hinted.shown + 1 : 1 };
    fill(this.hints, el("div", { class: "note hint" }, ...hints.slice(0, this.hinted.shown).map(blocks)));
    keepingFocus(() => this.drawActions());
    this.hints.scrollIntoView({ block: "nearest" });
  }

  async modelAnswer() {
    const { html, borders } = await ask("answer", this.place);
    return [blocks(html), button("take", say("answer-take"), () => this.edit(() => take(this.work.step, borders)))];
  }

  advance() {
    this.work.advance();
    this.visit(this.work.index);
  }

  async finish() {
    const marked = await ask("mark", { sheet: this.work.sheet() });
    const solution = behindAClick("solution", say("solution"), async () => [blocks((await ask("solution")).html)]);
    const heading = el("h2", { class: "result" }, say("result", figures(marked)), this.another());
    fill(this.result, heading, blocks(marked.html), solution);
    this.result.hidden = false;
    this.result.focus();
  }
}
