// The menus that choose a question. They are an ordinary form, so the choice ends up in the address.

import { catalogue } from "./api.js";
import { el, fill, optionsOf, say } from "./dom.js";

/**
 * The address of some other question that fits the same choice.
 * @param {URLSearchParams} address
 */
export function renumbered(address) {
  const other = new URLSearchParams(address);
  other.set("n", String(1 + Math.floor(Math.random() * 999_999)));
  return `?${other}`;
}

/** @param {URLSearchParams} address */
export function chooser(address) {
  /**
   * @param {string} name
   * @param {import("./api.js").Option[]} options
   * @param {string} [usual]
   */
  const menu = (name, options, usual = "") =>
    el("select", { id: name, name }, ...optionsOf(options, address.get(name) ?? usual));
  const menus = {
    kind: menu("kind", catalogue.kinds),
    topic: menu("topic", [{ name: "", title: say("topic-any") }, ...catalogue.topics]),
    problem: menu("problem", [{ name: "", title: say("problem-fresh") }, ...catalogue.problems]),
    language: menu("language", []),
    difficulty: menu("difficulty", catalogue.difficulties, "medium"),
  };
  const labels = Object.entries(menus).map(([name, select]) => el("label", {}, el("span", {}, say(name)), select));

  // A disabled menu is hidden, and stays out of the address.
  const change = () => {
    const languages = catalogue.kinds.find(({ name }) => name === menus.kind.value)?.languages ?? [];
    fill(menus.language, ...optionsOf(languages, menus.language.value || address.get("language")));
    menus.topic.disabled = menus.kind.value !== "true-false";
    // One topic at one difficulty may have too few statements for a round.
    const oneTopic = !menus.topic.disabled && menus.topic.value !== "";
    menus.problem.disabled = oneTopic || languages.length < 2;
    const fixed = oneTopic || (!menus.problem.disabled && menus.problem.value !== "");
    menus.language.disabled = fixed || languages.length < 2;
    menus.difficulty.disabled = fixed;
  };
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    const chosen = Object.values(menus).filter((select) => !select.disabled && select.value);
    location.assign(renumbered(new URLSearchParams(chosen.map((select) => [select.name, select.value]))));
  };
  change();
  const start = el("button", { id: "start", class: "primary" }, say("start"));
  return el("form", { class: "chooser", change, submit }, ...labels, start);
}
