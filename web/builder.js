// Builds a hypothesis from clicks on nodes, from menus, or from typing. All three end in the same text box.

import { SIDES } from "./api.js";
import { button, el, fill, guarded, optionsOf, say } from "./dom.js";

/** @typedef {import("./api.js").Side} Side */

export class Builder {
  /**
   * @param {import("./api.js").Trace} trace
   * @param {import("./stage.js").Stage} stage
   * @param {(side: Side, texts: string[]) => void} added
   */
  constructor(trace, stage, added) {
    this.stage = stage;
    this.added = added;
    /** The border that Enter adds to. @type {Side} */
    this.side = "G";
    /** @type {HTMLInputElement} */
    this.box = el("input", {
      id: "draft",
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      placeholder: trace.start.G[0],
      "aria-describedby": "draft-help",
      input: () => this.preview(),
    });
    this.fault = el("p", { id: "draft-fault", role: "status" });
    this.buttons = SIDES.map((side) => button(`add-${side}`, say("build-add", { side }), () => this.add(side)));
    this.menus = trace.slots.map((slot, index) => this.menu(slot, index));
    this.ticks = trace.items.map((value) => el("input", { type: "checkbox", value, change: () => this.compose() }));

    const pickers = [
      ...this.menus.map((menu, index) => el("label", {}, el("span", {}, trace.slots[index].name), menu)),
      ...this.ticks.map((tick) => el("label", { class: "tick" }, tick, tick.value)),
    ];
    const help = stage.labels.flat().length ? "build-nodes" : pickers.length ? "build-choose" : "build-type";
    /** @param {Event} event */
    const submit = (event) => {
      event.preventDefault();
      return this.add(this.side);
    };
    this.element = el(
      "form",
      { class: "builder", submit },
      el("p", {}, el("label", { for: "draft" }, say("build")), " ", el("small", { id: "draft-help" }, say(help))),
      el("div", { class: "pickers" }, ...pickers),
      el("div", { class: "actions" }, this.box, ...this.buttons),
      this.fault,
    );
  }

  /**
   * A slot's menu, which the nodes of its drawing also set.
   * @param {import("./api.js").Slot} slot
   * @param {number} index
   */
  menu({ choices }, index) {
    const options = optionsOf(choices.map(({ text }) => ({ name: text, title: text })), null);
    const menu = el("select", { change: () => this.compose() }, ...options);
    for (const label of this.stage.labels[index]) {
      const choice = choices.find(({ node }) => node === label.textContent);
      if (!choice) continue;
      label.classList.add("node");
      label.addEventListener("click", () => {
        menu.value = choice.text;
        guarded(() => this.compose());
      });
    }
    return menu;
  }

  compose() {
    const items = this.ticks.filter((tick) => tick.checked).map((tick) => tick.value);
    this.box.value = this.menus.length ? `[${this.menus.map((menu) => menu.value).join(", ")}]` : `{${items.join(", ")}}`;
    return this.preview();
  }

  preview() {
    fill(this.fault);
    return this.stage.pointAt(this.box.value.trim());
  }

  /** @param {Side} side The border that the present example refines. */
  aimAt(side) {
    this.side = side;
    this.buttons.forEach((own, index) => own.classList.toggle("usual", SIDES[index] === side));
  }

  /** @param {Side} side */
  async add(side) {
    const text = this.box.value.trim();
    const { members, fault } = text ? await this.stage.read(text) : { members: [], fault: null };
    if (fault || !members.length) return fill(this.fault, fault ?? say("build-empty"));
    this.element.reset();
    this.added(side, members.map((member) => member.text));
    await this.preview();
  }
}
