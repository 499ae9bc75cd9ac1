// Requests to the server, which does all the solving and marking, and the shapes of its replies.

/**
 * @typedef {"G" | "S"} Side
 * @typedef {Record<Side, string[]>} Sets
 * @typedef {{ name: string, title: string }} Option
 *
 * @typedef {object} Catalogue
 * @property {string} lang
 * @property {(Option & { languages: Option[] })[]} kinds
 * @property {Option[]} difficulties
 * @property {Option[]} problems
 * @property {Option[]} topics
 * @property {(Option & { kind: string })[]} mistakes
 * @property {Option[]} reasons Each name is a phrase that the answer sheet knows.
 * @property {Option[]} endings
 * @property {{ name: string, text: string }[]} samples
 * @property {boolean} sandbox
 * @property {Record<string, string>} words
 *
 * @typedef {{ name: string, drawn: boolean, choices: { text: string, node: string | null }[] }} Slot
 * @typedef {{ size: string, amount: number | null, html: string }} Space
 *
 * @typedef {object} Trace
 * @property {string} data
 * @property {{ positive: boolean, instance: string }[]} examples
 * @property {Sets} start
 * @property {Slot[]} slots
 * @property {string[]} items
 * @property {Space} space
 *
 * @typedef {{ title: string, story: string | null, marks: string, html: string, trace?: Trace }} Question
 *
 * @typedef {object} Coverage
 * @property {string} text In canonical notation.
 * @property {string} sentence
 * @property {boolean[]} examples
 * @property {{ named: string | null, covered: string[] }[]} nodes
 * @property {string} picture
 *
 * @typedef {{ members: Coverage[], fault: string | null }} Reading
 * @typedef {{ marks: number, out_of: number, verdict: string, diagnosis: string[] }} Verdict
 * @typedef {Verdict & { differences: { side: Side, missing: number, extra: number }[] }} Checked
 * @typedef {Verdict & { label: string, html: string }} MarkedPart
 * @typedef {{ marks: number, out_of: number, parts: MarkedPart[], unread: string[], html: string }} Marked
 * @typedef {{ fault: string } | { html: string, notes: string[], spaces: Space[], positives: boolean[] }} Solved
 *
 * @typedef {object} Replies
 * @property {Catalogue} catalogue
 * @property {Question} question
 * @property {{ html: string }} solution
 * @property {Checked} check
 * @property {{ html: string }} explain
 * @property {Marked} mark
 * @property {string[]} hints
 * @property {{ html: string, borders: Sets }} answer
 * @property {Reading} read
 * @property {Space} space
 * @property {Solved} sandbox
 */

const TOO_LARGE = 413;

/** @type {Side[]} */
export const SIDES = ["G", "S"];

/**
 * Asks about the question in the page's address.
 * @template {keyof Replies} Name
 * @param {Name} name
 * @param {object} [body]
 * @returns {Promise<Replies[Name]>}
 */
export async function ask(name, body) {
  const sent = body && { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${name}${location.search}`, sent).catch(() => {
    throw new Refused(catalogue.words.unreachable);
  });
  if (response.status === TOO_LARGE) throw new Refused(catalogue.words["too-long"]);
  if (!response.ok) throw new Refused(await response.text());
  return response.json();
}

/** A request that failed, with the reason in words for the student. */
export class Refused extends Error {}

/** @type {Catalogue} */
export const catalogue = await ask("catalogue");
