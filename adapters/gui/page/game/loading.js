// Puts another game on the board. The one before goes to the recent games.
import { ask } from "../common/link.js";
import { complain, notify, withdraw } from "../common/notices.js";
import { CHOSEN, GAMES } from "../games.js";
import { freshGame, revivedGame, sentGame, unpackGame } from "./forms.js";
import { show } from "./playing.js";
import { keptGame, markKept, putAway, settle } from "./recent.js";
import { state } from "./state.js";
import { addLine, endOf, nodeAt } from "./tree.js";

let loads = 0;

/** @param {Game} game @param {Mode} mode @param {MoveNode} node */
export function load(game, mode, node = endOf(game.root), { isKept = false } = {}) {
  const earlier = putAway();
  loads++;
  withdraw("loading");
  withdraw("edit");
  if (earlier && earlier !== game.id) {
    const offer = { label: "Reopen", act: () => reopen(earlier) };
    notify("loading", "The last game is in Recent.", { offer });
  }
  const paused = isKept && mode === "watch";
  Object.assign(state, { game, node, mode, flipped: mode === "b", paused, editing: null });
  if (isKept) markKept();
  show(node);
}

/** @param {GameStart} start @param {Mode} mode */
export async function loadRandomOpening({ variant, settings }, mode) {
  const [game, turn] = [freshGame(variant, settings), ++loads];
  notify("loading", "Looking for a level opening…", { lasting: true });
  const answer = await ask("opening", { game: sentGame(game) });
  if (turn !== loads || "cancelled" in answer) return;
  if ("error" in answer) return complain("loading", answer);
  game.start = answer.start;
  game.opening = addLine(game.root, answer.plies).length;
  endOf(game.root).comments.push("The random opening ends here.");
  load(game, mode);
}

/** In a game that has many first positions. @param {GameStart} start @param {Mode} mode */
export async function loadRandomStart({ variant, settings }, mode) {
  const [game, turn] = [freshGame(variant, settings), ++loads];
  const answer = await ask("shuffle", { game: sentGame(game) });
  if (turn !== loads) return;
  if ("error" in answer) return complain("loading", answer);
  load({ ...game, start: answer.start }, mode);
}

/** From the same position, or from another random opening. */
export function playAgain() {
  const { game, mode } = state;
  if (game.opening) loadRandomOpening(game, mode);
  else load(freshGame(game.variant, game.settings, game.start), mode);
}

/** PGN names its own game, and the one on the board may be refused. @param {string} text @returns {Promise<Game | Failure>} */
async function readPgn(text) {
  const answer = await ask("paste", { game: sentGame(freshGame(CHOSEN)), text, index: 0 });
  if ("error" in answer) return answer;
  const fatal = answer.problems.find((problem) => problem.fatal);
  if (fatal || !answer.game) return { error: `this game can't be read: ${fatal?.message}` };
  return unpackGame(answer.game);
}

/** @param {Kept} kept @returns {Promise<Game | Failure>} */
async function readKept(kept) {
  const pending = kept.own?.pending;
  if (pending && Object.hasOwn(GAMES, pending.variant)) return revivedGame(structuredClone(pending));
  const pgn = await settle(kept); // reading it also tells the page the rules of a game that is not on offer
  return "error" in pgn ? pgn : readPgn(pgn.text);
}

/** One of the recent games, at the move where it was left. @param {string} id */
export async function reopen(id) {
  const [kept, turn] = [keptGame(id), ++loads];
  if (!kept) return complain("loading", { error: "that game has been removed" });
  const { stamp, own } = kept;
  const game = await readKept(kept);
  if (turn !== loads) return;
  if ("error" in game) return complain("loading", game);
  Object.assign(game, structuredClone(own?.extras), { id, stamp });
  load(game, own?.mode ?? "both", own && nodeAt(game.root, own.at), { isKept: true });
}
