// How sides, results, scores and moves are put into words.
export const SIDES = { w: "White", b: "Black" };

/** @type {Record<string, string>} */
const REASONS = {
  checkmate: "Checkmate",
  stalemate: "Stalemate",
  repetition: "The same position came a third time",
  clock: "Too long without progress",
  material: "Too little material to mate",
};
const RESULTS = { "1-0": "White wins", "0-1": "Black wins", "1/2-1/2": "Draw" };
// Control characters, and those that turn the text after them round.
const UNPRINTABLE = /[^\P{Cc}\s]|[\u202a-\u202e\u2066-\u2069]/gu;

/** @param {Result} result */
export const resultWords = (result) => RESULTS[result];
/** @param {Result} result */
export const resultFigures = (result) => result.replaceAll("1/2", "½").replace("-", "–");
/** @param {Position} position @param {Card} card */
export const reasonWords = ({ explanation, reason }, card) =>
  explanation || (card.endings[reason] ?? REASONS[reason] ?? reason);

/** A user's text, with a sign in the place of each control character. @param {string} text */
export const printable = (text) => text.replace(UNPRINTABLE, "\ufffd");
/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
/** A move keeps its small letter. @param {string} text */
export const sentence = (text) =>
  printable(/^[a-z]+[ :]/.test(text) ? capitalised(text) : text) + (/[.?]$/.test(text) ? "" : ".");
/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** A record has a space between the parts of a turn. @param {Ply} ply */
export const notationOf = (ply) => ply.notation.replaceAll(",", " ");

/** @param {Score} score */
export function scoreWords({ cp = 0, mate }) {
  if (mate !== undefined) return `#${mate}`.replace("-", "−");
  return (cp > 0 ? "+" : cp < 0 ? "−" : "") + (Math.abs(cp) / 100).toFixed(Math.abs(cp) < 10_000 ? 1 : 0);
}

/** Runs of moves by one side. @template {Ply} P @param {P[]} plies */
export function turnsOf(plies) {
  /** @type {P[][]} */
  const turns = [];
  for (const ply of plies) {
    if (turns.at(-1)?.[0].side === ply.side) turns[turns.length - 1].push(ply);
    else turns.push([ply]);
  }
  return turns;
}

/** With `ownNumbers`, Black's turns are numbered as White's are. @param {Ply} ply @param {boolean} ownNumbers */
export const numberWords = ({ side, number }, ownNumbers) => `${number}${ownNumbers || side === "w" ? "." : "…"}`;

/** @param {Ply[]} plies @param {boolean} ownNumbers */
export function lineWords(plies, ownNumbers) {
  const words = turnsOf(plies).flatMap((turn, place) => [
    ...(ownNumbers || turn[0].side === "w" || !place ? [numberWords(turn[0], ownNumbers)] : []),
    ...turn.map((ply) => ply.notation),
  ]);
  return words.join(" ");
}
