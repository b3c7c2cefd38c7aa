// Puts another game on the board. The one before is in the library.
import { update } from "../common/changes.js";
import { ask } from "../common/link.js";
import { complain, notify, withdraw } from "../common/notices.js";
import { sentence } from "../common/words.js";
import { leaveBookmark } from "./bookmarks.js";
import { adopt, freshGame, sentGame, unpackGame } from "./forms.js";
import { refresh, show, takeIn } from "./playing.js";
import { flush, submit } from "./saving.js";
import { awaited, state } from "./state.js";
import { endOf, lineFrom, lineTo, nodeAfter } from "./tree.js";

let [loads, pending] = [0, 0];

export const isLoading = () => pending > 0 || awaited.moves !== null;

/** @template T @param {Promise<T>} work @returns {Promise<T | null>} Null if another game was asked for meanwhile. */
async function waitFor(work) {
  const turn = ++loads;
  pending++;
  update();
  const answer = await work;
  pending--;
  setTimeout(update);
  return turn === loads ? answer : null;
}

/** @param {Game} game @param {Mode} mode @param {MoveNode} node @param {Partial<State>} more */
export function load(game, mode, node = endOf(game.root), more = {}) {
  const earlier = leaveBookmark() && state.game.name;
  loads++;
  for (const topic of ["loading", "edit", "library"]) withdraw(topic);
  if (earlier && earlier !== game.name) {
    notify("loading", "The last game is in the library.", { offer: { label: "Reopen", act: () => reopen(earlier) } });
  }
  if (game.problem) {
    const words = `${sentence(`only part of this is shown: ${game.problem}`)} A change is saved as a copy.`;
    notify("library", words, { trouble: true });
  }
  awaited.moves = null;
  Object.assign(state, { game, node, mode, flipped: mode === "b", paused: false, editing: null });
  show(node);
  Object.assign(state, more);
  if (Object.keys(more).length) refresh();
  follow();
}

/** Have the server send the game on the board, now and whenever it changes. */
export async function follow() {
  const { game } = state;
  await flush();
  const answer = await ask("open", { name: game.name });
  if (game !== state.game || ("error" in answer && answer.lost)) return;
  if ("error" in answer) complain("loading", answer);
  const [stored, { moves }] = ["error" in answer ? null : answer.game, awaited];
  if (!moves) return "error" in answer || changed({ name: game.name, ...answer });
  if (stored) adopt(game, stored);
  else if (game.file) notify("loading", `${game.file} is no longer in the library.`, { trouble: true });
  if (!stored && game.file) state.game = freshGame(game.variant, game.settings, game.start);
  [state.node, awaited.moves] = [nodeAfter(state.game.root, moves), null];
  if (lineTo(state.node).length < moves.length) show(state.node);
  else refresh();
  if (state.game !== game) follow();
}

/** What the server tells when another tab or program has changed a game. @param {Opened & {name: string}} news */
export function changed({ name, game, cause, isForgotten }) {
  if (name !== state.game.name || awaited.moves) return;
  if (game && state.game.file && (game.variant !== state.game.variant || game.start !== state.game.start)) {
    return load(unpackGame(game), "both");
  }
  if (game) {
    if (!state.game.file) withdraw("library");
    return takeIn(game, { elsewhere: true });
  }
  if (isForgotten && (state.game.file || state.game.root.children.length)) {
    const { variant, settings, start } = state.game;
    [state.game.file, state.entered, state.steps] = ["", [], []]; // or `load` would offer to reopen it
    load(freshGame(variant, settings, start), state.mode, undefined, { paused: true });
    return notify("library", "The game that was on the board is no longer in the library.");
  }
  if (!state.game.file) return;
  const words = cause ? sentence(cause) : "This game is no longer in the library. A change saves it again.";
  notify("library", words, { trouble: true, lasting: true });
  state.game.file = "";
  update();
}

/**
 * Make a change to a game, a new one unless it is named, and then put it on the board.
 * @param {GameStart} start @param {GameEdit} edit @param {Mode} mode @param {string} name
 */
export async function create(start, edit, mode, name = crypto.randomUUID()) {
  const { flipped } = state;
  const answer = await waitFor(submit({ name, game: sentGame(start), edit }));
  if (answer && "error" in answer) complain("loading", answer);
  else if (answer) load(unpackGame(answer.game), mode, undefined, name === state.game.name ? { flipped } : {});
}

/** @param {GameStart} start @param {Mode} mode */
export async function loadRandomOpening({ variant, settings }, mode) {
  const game = freshGame(variant, settings);
  notify("loading", "Looking for a level opening…", { lasting: true });
  const answer = await waitFor(ask("opening", { game: sentGame(game) }));
  if (!answer || "cancelled" in answer) return;
  if ("error" in answer) return complain("loading", answer);
  const moves = answer.plies.map(({ move }) => move);
  await create({ ...game, start: answer.start }, { kind: "play", moves, isOpening: true }, mode);
}

/** In a game that has many first positions. @param {GameStart} start @param {Mode} mode */
export async function loadRandomStart({ variant, settings }, mode) {
  const game = freshGame(variant, settings);
  const answer = await waitFor(ask("shuffle", { game: sentGame(game) }));
  if (answer && "error" in answer) complain("loading", answer);
  else if (answer) load({ ...game, start: answer.start }, mode);
}

/** From the same position, or from another random opening. */
export function playAgain() {
  const { game, mode } = state;
  if (game.root.children.some(({ isRandom }) => isRandom)) loadRandomOpening(game, mode);
  else load(freshGame(game.variant, game.settings, game.start), mode);
}

/** A game as it was left, or at a ply of its main line. @param {string} name @param {number | null} ply */
export async function reopen(name, ply = null) {
  leaveBookmark();
  const answer = await waitFor(Promise.resolve(flush()).then(() => ask("open", { name })));
  if (!answer) return;
  if ("error" in answer || !answer.game) {
    const error = "error" in answer ? answer.error : (answer.cause ?? "that game is no longer in the library");
    complain("loading", { error });
    return follow();
  }
  const [game, { bookmark }] = [unpackGame(answer.game), answer];
  const line = [game.root, ...lineFrom(game.root)];
  if (!bookmark) return load(game, "both", line[Math.min(ply ?? Infinity, line.length - 1)]);
  const { moves, mode, flipped, entered, steps, skill } = bookmark;
  const node = ply === null ? nodeAfter(game.root, moves) : line[Math.min(ply, line.length - 1)];
  const begun = ply === null && lineTo(node).length === moves.length && { entered, steps };
  load(game, mode, node, { flipped, paused: mode === "watch", skill: skill ?? state.skill, ...begun });
}
