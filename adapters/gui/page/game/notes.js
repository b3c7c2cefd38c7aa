// What a node's comments and NAGs hold: a person's words, and commands such as evaluations and arrows.
const COMMAND = /\[%\w+\s[^[\]]*\]/g;
const EVALUATION = /\[%eval\s+(#?)([-+]?\d*\.?\d+)(?:\s*,\s*\d+)?\s*\]/i;
// A review knows its own comments by this form, so they stay apart from a person's.
const VERDICT = /^(?:\[%eval [^\]]*\] )?(Inaccuracy|Mistake|Blunder)(, as marked)?: it [^.]*\.$/;
const SHAPES = /\[%(?:cal|csl)\s[^[\]]*\]/gi;
const BOOK = /^\[%eval [^\]]*\] Book turn\.$/;

/** The NAGs that judge a move, by number. */
export const MARKS = new Map([
  [3, { glyph: "!!", name: "brilliant" }],
  [1, { glyph: "!", name: "good" }],
  [5, { glyph: "!?", name: "interesting" }],
  [6, { glyph: "?!", name: "inaccuracy" }],
  [2, { glyph: "?", name: "mistake" }],
  [4, { glyph: "??", name: "blunder" }],
]);
const FAULTS_WORST_FIRST = [4, 2, 6];

/** Two marks stand apart, as they would read as a third. @param {Notes} notes */
export const glyphsOf = ({ nags }) => nags.flatMap((nag) => MARKS.get(nag)?.glyph ?? []).join("\u00a0");
/** @param {Notes} notes */
export const isBookTurn = ({ comments }) => comments.some((text) => BOOK.test(text));

/** The commands that draw on the board. @param {Notes} notes */
export const shapesOf = ({ comments }) => String(comments.join(" ").match(SHAPES));

/** The mark that a review has added, if any. @param {Notes} notes */
export function reviewsMark({ comments }) {
  const [, grade, isOwn] = comments.map((text) => text.match(VERDICT)).find(Boolean) ?? [];
  return isOwn ? undefined : [...MARKS].find(([, { name }]) => name === grade?.toLowerCase())?.[0];
}

/** The name of the worst fault that these moves are marked with. @param {Notes[]} moves */
export const faultOf = (moves) =>
  MARKS.get(FAULTS_WORST_FIRST.find((nag) => moves.some(({ nags }) => nags.includes(nag))) ?? 0)?.name;

/** What a person reads of each. @param {string[]} comments */
export const plainTexts = (comments) =>
  comments.map((text) => (BOOK.test(text) ? "" : text.replace(COMMAND, "").trim())).filter(Boolean);

/** Those that a person may rewrite. @param {Notes} notes */
export const ownComments = ({ comments }) => comments.filter((text) => !VERDICT.test(text) && !BOOK.test(text));

/** From White's side. @param {MoveNode} node @returns {Score | undefined} */
export function evaluationOf({ comments, side }) {
  const [, isMate, value] = comments.map((text) => text.match(EVALUATION)).findLast(Boolean) ?? [];
  if (value === undefined) return undefined;
  // A mate that is on the board has no sign.
  return isMate ? { mate: Number(value) || (side === "w" ? 1 : -1) } : { cp: 100 * Number(value) };
}
