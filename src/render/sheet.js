// @ts-check
// Keeps a draft of a paper's fields, and writes them into its blank answer sheet.
// A field's name is "QUESTION|LABEL"; the lines above the first question count as question 0.

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

const bar = /** @type {HTMLElement} */ (document.getElementById("sheet"));
const message = /** @type {HTMLElement} */ (bar.querySelector("[role=status]"));
const { draft = "", file = "", blank = "", kept = "", notKept = "", saved = "", blanks = "", question = "" } = bar.dataset;
const fields = /** @type {Field[]} */ ([...document.querySelectorAll("main input, main textarea")]);

/**
 * @param {EventTarget | null} field
 * @returns {field is HTMLInputElement}
 */
const isChoice = (field) => field instanceof HTMLInputElement && ["radio", "checkbox"].includes(field.type);

/** @type {(field: Field) => string} */
const answerIn = (field) => (isChoice(field) && !field.checked ? "" : field.value);

/** The answers as last seen, which tell a second click on a choice from the first. */
let answers = fields.map(answerIn);

/**
 * What a draft knows a field by. A choice shares its name with the other options, and with any box beside them.
 * @type {(field: Field) => string}
 */
const keyOf = (field) => (isChoice(field) ? `${field.name}|${field.value}` : field.name);

/** @param {EventTarget | null} field */
function grow(field) {
  if (!(field instanceof HTMLTextAreaElement) || field.scrollHeight <= field.clientHeight) return;
  field.style.height = `${field.scrollHeight + field.offsetHeight - field.clientHeight}px`;
}

/** @param {Record<string, string | undefined>} values By `keyOf`, or by position in a draft from release 0.1.0. */
function show(values) {
  fields.forEach((field, index) => {
    const value = values[keyOf(field)] ?? values[index] ?? "";
    if (isChoice(field)) field.checked = Boolean(value);
    else /** @type {Field} */ (field).value = value;
  });
  fields.forEach(grow);
  answers = fields.map(answerIn);
}

function restore() {
  try {
    const stored = localStorage.getItem(draft);
    show(JSON.parse(stored ?? "{}"));
    if (stored) message.textContent = kept;
  } catch {
    message.textContent = notKept;
  }
}

function keep() {
  answers = fields.map(answerIn);
  try {
    const given = fields.map((field, index) => [keyOf(field), answers[index]]).filter(([, answer]) => answer);
    if (given.length > 0) localStorage.setItem(draft, JSON.stringify(Object.fromEntries(given)));
    else localStorage.removeItem(draft);
    message.textContent = kept;
  } catch {
    message.textContent = notKept;
  }
}

/** @returns {string} */
function filledSheet() {
  let number = "0";
  /** @param {string} line */
  const fill = (line) => {
    number = /^Question (\d+)$/.exec(line)?.[1] ?? number;
    const own = fields.filter((field) => field.name === `${number}|${line.trim()}`);
    const answer = own.map((field) => answerIn(field).trim().replace(/\s*\n\s*/g, "\n  ")).filter(Boolean);
    return answer.length > 0 ? `${line.trim()} ${answer.join(", ")}` : line;
  };
  return blank.split("\n").map(fill).join("\n");
}

/**
 * The answers that nothing is written for, by question. A step may have nothing to prune.
 * @returns {string}
 */
function leftBlank() {
  const answered = new Set(fields.filter((field) => answerIn(field).trim()).map((field) => field.name));
  const names = [...new Set(fields.map((field) => field.name))].filter((name) => !/^0\||\|Pruned/.test(name));
  const numbers = [...new Set(names.map((name) => name.split("|")[0]))];
  const inQuestion = numbers.map((number) => {
    const own = names.filter((name) => name.startsWith(`${number}|`));
    const labels = own.filter((name) => !answered.has(name)).map((name) => name.replace(/^\d+\|| ?[=:]$/g, ""));
    const which = labels.length < own.length ? ` ${labels.join(", ")}` : "";
    return labels.length > 0 ? `${question} ${number}${which}` : "";
  });
  return inQuestion.filter(Boolean).join("; ");
}

document.getElementById("save")?.addEventListener("click", () => {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([filledSheet()], { type: "text/plain;charset=utf-8" }));
  link.download = file;
  link.click();
  const left = leftBlank();
  message.textContent = left ? `${saved} ${blanks} ${left}.` : saved;
});

document.getElementById("clear")?.addEventListener("click", () => {
  if (!confirm(bar.dataset.confirm)) return;
  show({});
  keep();
});

// Where a wrong choice costs marks, a student must be able to take one back.
document.addEventListener("click", ({ target }) => {
  if (!isChoice(target) || target.type !== "radio" || !answers[fields.indexOf(target)]) return;
  target.checked = false;
  keep();
});

document.addEventListener("input", ({ target }) => {
  grow(target);
  keep();
});
addEventListener("resize", () => fields.forEach(grow));
// The same paper in a second tab would otherwise overwrite the draft with older answers.
addEventListener("storage", ({ key }) => key === draft && restore());
restore();
bar.hidden = false;
