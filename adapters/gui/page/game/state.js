// What a tab remembers over a reload: its game, the place in it, and the choices of the person.
import { CHOSEN, GAMES } from "../games.js";
import { freshGame, revivedGame, sentGame } from "./forms.js";
import { flatten, nodeAt, pathOf } from "./tree.js";

const KEY = "heterodox";
/** Of all that the page stores, besides PGN. */
export const VERSION = 2;

/** @returns {Partial<State>} */
function recall() {
  try {
    const { version, specs, ...stored } = JSON.parse(sessionStorage.getItem(KEY) ?? "");
    if (version !== VERSION) return {};
    for (const variant in specs) GAMES[variant] ??= specs[variant];
    if (!Object.hasOwn(GAMES, stored.game.variant)) return {};
    const game = revivedGame(stored.game);
    return { ...stored, game, node: nodeAt(game.root, stored.node) };
  } catch {
    return {};
  }
}

export const firstGame = freshGame(CHOSEN);

/** @type {State} */
export const state = {
  game: firstGame,
  node: firstGame.root,
  entered: [],
  steps: [],
  live: true,
  mode: "w",
  skill: 8,
  time: 1000,
  flipped: false,
  analysing: false,
  paused: false,
  tool: "analysis",
  editing: null,
  ...recall(),
};

/** @type {{edition: string, nodes: FlatNode[]} | null} Most changes leave the tree alone, and it may be large. */
let saved = null;

/** The next server may be started without the file that these games came from. */
function specsFromFiles() {
  const variants = [state.game, state.editing ?? state.game].map(({ variant }) => variant);
  return Object.fromEntries(variants.filter((each) => GAMES[each].base).map((each) => [each, GAMES[each]]));
}

export function save() {
  const { root, ...game } = state.game;
  if (saved?.edition !== edition()) saved = { edition: edition(), nodes: flatten(root) };
  const stored = { ...state, version: VERSION, game: { ...game, nodes: saved.nodes }, node: pathOf(state.node) };
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ ...stored, specs: specsFromFiles() }));
  } catch {
    // Where storage is off or full, the game still goes on. The list of recent games says so.
  }
}

/** Call it after each change to the game. */
export const revise = () => void state.game.revision++;
/** It differs whenever the game does. */
export const edition = () => `${state.game.id} ${state.game.revision}`;

export const spec = () => GAMES[state.game.variant];
/** @param {Side} side */
export const isPerson = (side) => state.mode === "both" || state.mode === side;
export const atEnd = () => !state.node.children.length;
export const gameSoFar = () => sentGame(state.game, state.node);
/** @returns {Begun} */
export const moveSoFar = () => ({ game: gameSoFar(), parts: state.entered });
