// @ts-check
// Keeps a draft of a paper's fields, and writes them into its blank answer sheet.
// A field's name is "QUESTION|LABEL"; the lines above the first question count as question 0.

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

const bar = /** @type {HTMLElement} */ (document.getElementById("sheet"));
const message = /** @type {HTMLElement} */ (bar.querySelector("[role=status]"));
const { draft = "", file = "", blank = "", kept = "", notKept = "", saved = "", confirm: question } = bar.dataset;
const fields = /** @type {Field[]} */ ([...document.querySelectorAll("main input, main textarea")]);

/**
 * @param {EventTarget | null} field
 * @returns {field is HTMLInputElement}
 */
const isChoice = (field) => field instanceof HTMLInputElement && field.type === "radio";

/** @type {(field: Field) => string} */
const answerIn = (field) => (isChoice(field) && !field.checked ? "" : field.value);

/** The answers as last seen, which tell a second click on a choice from the first. */
let answers = fields.map(answerIn);

/** @param {string[]} values */
function show(values) {
  fields.forEach((field, index) => {
    if (isChoice(field)) field.checked = Boolean(values[index]);
    else /** @type {Field} */ (field).value = values[index] ?? "";
  });
  answers = fields.map(answerIn);
}

function restore() {
  try {
    const stored = localStorage.getItem(draft);
    show(JSON.parse(stored ?? "[]"));
    if (stored) message.textContent = kept;
  } catch {
    message.textContent = notKept;
  }
}

function keep() {
  answers = fields.map(answerIn);
  try {
    if (answers.some(Boolean)) localStorage.setItem(draft, JSON.stringify(answers));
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

document.getElementById("save")?.addEventListener("click", () => {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([filledSheet()], { type: "text/plain;charset=utf-8" }));
  link.download = file;
  link.click();
  message.textContent = saved;
});

document.getElementById("clear")?.addEventListener("click", () => {
  if (!confirm(question)) return;
  show([]);
  keep();
});

// Where a wrong choice costs marks, a student must be able to take one back.
document.addEventListener("click", ({ target }) => {
  if (!isChoice(target) || !answers[fields.indexOf(target)]) return;
  target.checked = false;
  keep();
});

document.addEventListener("input", keep);
// The same paper in a second tab would otherwise overwrite the draft with older answers.
addEventListener("storage", ({ key }) => key === draft && restore());
restore();
bar.hidden = false;
