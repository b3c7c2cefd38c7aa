// Reads what the first release of the page stored: one line of moves, with its variations as PGN text.
import { freshGame } from "./forms.js";
import { engineName } from "./players.js";
import { newNode, nodeAt } from "./tree.js";

/**
 * @typedef {Ply & {notes?: {nags: number[], comments: string[], variations: string[]}}} FirstPly
 * @typedef {GameStart & {plies: FirstPly[], tags: Tags, comments: string[], result: Result | "*"}} FirstGame
 * @typedef {Pick<State, "mode" | "skill" | "time" | "flipped" | "analysing" | "paused">} Choices
 * @param {Choices & {game: FirstGame, cursor: number, entered: Gesture[]}} stored
 * @returns {Partial<State> & {game: Game}}
 */
export function fromFirstRelease({ game: old, cursor, entered, mode, skill, time, flipped, analysing, paused }) {
  const game = { ...freshGame(old.variant, old.settings, old.start), tags: old.tags };
  let end = Object.assign(game.root, { comments: old.comments });
  for (const { notes, ...ply } of old.plies) end = newNode(end, { ...ply, ...notes, unread: notes?.variations });
  if (old.result !== "*") end.result = old.result;
  // It kept no names for the games that were played on it.
  if (old.plies.length && !Object.keys(old.tags).length) {
    if (mode === "b" || mode === "watch") game.tags.White = engineName(skill);
    if (mode === "w" || mode === "watch") game.tags.Black = engineName(skill);
  }
  return {
    game,
    node: nodeAt(game.root, { depth: cursor, forks: [] }),
    entered: entered.map((choice) => choice.part),
    unread: old.plies.some((ply) => ply.notes?.variations.length),
    ...{ mode, skill, time, flipped, analysing, paused },
  };
}
