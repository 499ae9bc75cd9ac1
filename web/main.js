// Reads the address and shows what it stands for: the welcome, a question or the sandbox.

import { ask, catalogue } from "./api.js";
import { chooser, renumbered } from "./chooser.js";
import { alarm, el, fill, guarded, say } from "./dom.js";
import { partsView } from "./parts.js";
import { drawRecord, mistakeTitle, record } from "./record.js";
import { sandboxView } from "./sandbox.js";
import { traceView } from "./trace.js";

const address = new URLSearchParams(location.search);
const main = el("main", { id: "main", tabindex: -1 });

function masthead() {
  const link = (/** @type {string} */ href, /** @type {string} */ key) => el("a", { href }, say(key));
  const sandbox = catalogue.sandbox && link("?sandbox", "nav-sandbox");
  const links = el("nav", {}, link("./", "nav-practise"), link("?kind=true-false", "nav-drill"), sandbox);
  const skip = el("a", { class: "skip", href: "#main" }, say("skip"));
  return el("header", {}, skip, el("a", { class: "brand", href: "./" }, say("title")), links);
}

function showWelcome() {
  const opening = el("div", { class: "welcome" }, el("h1", {}, say("welcome")), el("p", {}, say("welcome-text")));
  const choice = el("section", { class: "card" }, el("h2", {}, say("choose")), chooser(address));
  fill(main, el("div", { class: "narrow" }, opening, choice, record));
}

async function showQuestion() {
  if (!address.has("n")) history.replaceState(null, "", renumbered(address));
  fill(main, el("p", { class: "loading", role: "status" }, say("loading")));
  const question = await ask("question").catch((error) => {
    showWelcome();
    throw error;
  });
  document.title = `${question.title} · ${say("title")}`;
  const exposes = address.get("exposes");
  const facts = [question.story, question.marks, exposes && say("exposing", { mistake: mistakeTitle(exposes) })];
  const pdf = `api/question.pdf${location.search}`;
  const another = () => el("a", { class: "button another", href: renumbered(address) }, say("another"));
  const print = el("a", { id: "print", class: "button", href: pdf, target: "_blank" }, say("print"));
  const heading = el(
    "div",
    { class: "heading" },
    el("div", {}, el("h1", {}, question.title), el("p", { class: "aside" }, facts.filter(Boolean).join(" · "))),
    el("div", { class: "actions" }, another(), print),
  );
  const choice = el("section", { class: "card" }, el("h2", {}, say("choose")), chooser(address));
  const view = question.trace ? traceView(question, question.trace, another) : partsView(question, another);
  const onward = el("div", { class: "onward" }, record, choice);
  fill(main, el("div", { class: question.trace ? "wide" : "narrow" }, heading, view, onward));
}

document.documentElement.lang = catalogue.lang;
document.title = say("title");
fill(document.body, masthead(), main, el("footer", {}, alarm, el("p", {}, say("privacy"))));
// An alarm stays until the student does something else.
for (const event of ["click", "keydown"]) document.addEventListener(event, () => fill(alarm), true);
drawRecord();
if (address.has("sandbox")) fill(main, sandboxView());
else if (["kind", "problem", "n"].some((name) => address.has(name))) guarded(showQuestion);
else showWelcome();
