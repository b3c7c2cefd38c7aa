// Moves what release 0.2.0 kept in this browser into the library. Nothing is taken from the browser before it is there.
import { post } from "../common/link.js";
import { notify } from "../common/notices.js";
import { recall } from "../common/storage.js";
import { counted, sentence } from "../common/words.js";
import { GAMES } from "../games.js";
import { freshGame } from "./forms.js";
import { awaited, state } from "./state.js";

const [PREFIX, TAB, VERSION] = ["heterodox.game.", "heterodox", 2];

function keptKeys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    return [];
  }
}

/** The game that was on this tab's board, and the person's choices. Returns what went wrong, if anything. */
async function moveTab() {
  const { version, game, node, unread, specs, ...choices } = recall(TAB) ?? {};
  if (version !== VERSION) return undefined;
  const { id, stamp, undo, redo, nodes, start } = game;
  const own = { version, extras: { undo, redo }, at: node, mode: choices.mode, pending: game };
  const isBlank = !stamp && !start && nodes.length < 2;
  const answer = isBlank ? { name: undefined, moves: [] } : await post("released", JSON.stringify({ id, stamp, own }));
  if ("error" in answer) return answer.error;
  sessionStorage.removeItem(TAB);
  if (!awaited.moves || !Object.hasOwn(GAMES, game.variant)) return undefined;
  const fresh = freshGame(game.variant, game.settings, start);
  Object.assign(state, choices, { game: { ...fresh, name: answer.name ?? fresh.name }, node: fresh.root });
  awaited.moves = answer.moves ?? [];
  return undefined;
}

export async function moveIn() {
  /** @type {(string | undefined)[]} */
  const errors = [];
  let moved = 0;
  for (const key of keptKeys()) {
    const text = localStorage.getItem(key);
    const answer = text === null ? null : await post("released", text); // another tab may be doing the same
    if (answer && "error" in answer) errors.push(answer.error);
    else if (answer) moved++;
    if (answer && !("error" in answer) && localStorage.getItem(key) === text) localStorage.removeItem(key);
  }
  errors.push(await moveTab());
  const left = errors.filter(Boolean);
  if (moved) notify("moved", `${counted(moved, "game")} that this browser kept moved into the library.`);
  if (left.length) {
    notify("unmoved", sentence(`${counted(left.length, "game")} stayed in this browser: ${left[0]}`), {
      trouble: true,
    });
  }
}
