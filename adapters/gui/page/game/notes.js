// What a node's comments and NAGs hold: a person's words, and commands such as evaluations and arrows.
const COMMAND = /\[%\w+\s[^[\]]*\]/g;
const EVALUATION = /\[%eval\s+(#?)([-+]?\d*\.?\d+)(?:\s*,\s*\d+)?\s*\]/i;
// A review knows its own comments by this form, so they stay apart from a person's.
const VERDICT = /^(?:\[%eval [^\]]*\] )?(?:Inaccuracy|Mistake|Blunder)(?:, as marked)?: it [^.]*\.$/;
const SHAPES = /\[%(cal|csl)\s([^[\]]*)\]/gi;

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

/** @param {Notes} notes */
export const glyphsOf = ({ nags }) => nags.map((nag) => MARKS.get(nag)?.glyph ?? "").join("");
/** The name of the worst fault that these moves are marked with. @param {Notes[]} moves */
export const faultOf = (moves) =>
  MARKS.get(FAULTS_WORST_FIRST.find((nag) => moves.some(({ nags }) => nags.includes(nag))) ?? 0)?.name;

/** What a person reads of each. @param {string[]} comments */
export const plainTexts = (comments) => comments.map((text) => text.replace(COMMAND, "").trim()).filter(Boolean);

/** What a person may rewrite. @param {Notes} notes */
export const ownWords = ({ comments }) => plainTexts(comments.filter((text) => !VERDICT.test(text))).join("\n");

/** The comments with other words, and the same commands. @param {Notes} notes @param {string} words */
export function withWords({ comments }, words) {
  const kept = comments.map((text) => (VERDICT.test(text) ? text : (text.match(COMMAND) ?? []).join(" ")));
  return [...kept, words.trim()].filter(Boolean);
}

/** From White's side. @param {MoveNode} node @returns {Score | undefined} */
export function evaluationOf({ comments, side }) {
  const [, isMate, value] = comments.map((text) => text.match(EVALUATION)).findLast(Boolean) ?? [];
  if (value === undefined) return undefined;
  // A mate that is on the board has no sign.
  return isMate ? { mate: Number(value) || (side === "w" ? 1 : -1) } : { cp: 100 * Number(value) };
}

/**
 * The comments without this arrow, or with it if they had none between its ends.
 * @param {Notes} notes @param {Arrow} arrow
 */
export function withArrowToggled({ comments }, { tail, head, colour }) {
  const ends = tail === head ? tail : tail + head;
  const rest = comments.map((text) =>
    text.replace(SHAPES, (whole, command, /** @type {string} */ argument) => {
      const items = argument.split(/[\s,]+/).filter(Boolean);
      const others = items.filter((item) => item.slice(1) !== ends);
      if (others.length === items.length) return whole;
      return others.length ? `[%${command} ${others.join(",")}]` : "";
    }),
  );
  if (rest.some((text, place) => text !== comments[place])) return rest.map((text) => text.trim()).filter(Boolean);
  return [...comments, `[%${tail === head ? "csl" : "cal"} ${colour[0].toUpperCase()}${ends}]`];
}
