// Tells the library where and how the game on the board stands, so that it opens there again.
import { ask } from "../common/link.js";
import { change } from "./playing.js";
import { flush } from "./saving.js";
import { awaited, isBegun, state } from "./state.js";
import { movesTo } from "./tree.js";

const QUIET_MS = 500;

let [told, timer] = ["", 0];

/** Returns whether the library has the game, or is about to. */
export function leaveBookmark() {
  const { game, node, mode, flipped, entered, steps, skill } = state;
  if (awaited.moves) return false;
  if (!game.file && isBegun()) change({ kind: "play", moves: [] }, game.root);
  const request = { name: game.name, bookmark: { moves: movesTo(node), mode, flipped, entered, steps, skill } };
  const [text, isKept] = [JSON.stringify(request), Boolean(game.file) || isBegun()];
  if (isKept && text !== told) {
    told = text;
    Promise.resolve(flush()).then(() => ask("leave", request));
  }
  return isKept;
}

/** Call it after each change of the state. */
export function leaveBookmarkSoon() {
  clearTimeout(timer);
  timer = setTimeout(leaveBookmark, QUIET_MS);
}

document.addEventListener("visibilitychange", () => document.hidden && leaveBookmark());
