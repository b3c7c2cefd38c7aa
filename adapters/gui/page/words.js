// How sides, results, scores and moves are put into words.
export const SIDES = { w: "White", b: "Black" };

const REASONS = {
  checkmate: "Checkmate",
  stalemate: "Stalemate",
  repetition: "The same position came a third time",
  clock: "Too long without progress",
  material: "Too little material to mate",
};
const RESULTS = { "1-0": "White wins", "0-1": "Black wins", "1/2-1/2": "Draw" };

export const resultWords = (result) => RESULTS[result];
export const reasonWords = (reason, card) => card.endings[reason] ?? REASONS[reason] ?? reason;
export const sentence = (text) => text[0].toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** A record has a space between the parts of a turn. */
export const notationOf = (ply) => ply.notation.replaceAll(",", " ");

export function scoreWords({ cp, mate }) {
  if (mate !== undefined) return `#${mate}`.replace("-", "−");
  return (cp > 0 ? "+" : cp < 0 ? "−" : "") + (Math.abs(cp) / 100).toFixed(Math.abs(cp) < 10_000 ? 1 : 0);
}

/** Runs of moves by one side. `first` counts the moves before a run. */
export function turnsOf(plies) {
  const turns = [];
  plies.forEach((ply, first) => {
    if (turns.at(-1)?.side !== ply.side) turns.push({ side: ply.side, number: ply.number, first, plies: [] });
    turns.at(-1).plies.push(ply);
  });
  return turns;
}

/** With `ownNumbers`, Black's turns are numbered as well as White's. */
export function lineWords(plies, ownNumbers) {
  const words = turnsOf(plies).map((turn, place) => {
    const number = ownNumbers || turn.side === "w" ? `${turn.number}. ` : place ? "" : `${turn.number}… `;
    return number + turn.plies.map((ply) => ply.notation).join(" ");
  });
  return words.join(" ");
}
