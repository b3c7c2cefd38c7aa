// The tab's game, its place in it, and the person's choices. After a reload, the server sends the moves again.
import { recall, remember } from "../common/storage.js";
import { CHOSEN, GAMES } from "../games.js";
import { freshGame, sentGame } from "./forms.js";
import { movesTo, nextOf } from "./tree.js";

const KEY = "heterodox.tab";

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
};

/** Until the server has sent the game, `moves` is the line that was on the board. @type {{moves: string[] | null}} */
export const awaited = { moves: [] };

function restore() {
  const { specs, game, moves, ...choices } = recall(KEY) ?? {};
  for (const variant in specs) GAMES[variant] ??= specs[variant];
  if (!game || !Object.hasOwn(GAMES, game.variant)) return;
  Object.assign(state, choices, { game: { ...freshGame(game.variant), ...game } });
  [state.node, awaited.moves] = [state.game.root, moves];
}

restore();

/** The next server may be started without the file that these games came from. */
function specsFromFiles() {
  const variants = [state.game, state.editing ?? state.game].map(({ variant }) => variant);
  return Object.fromEntries(variants.filter((each) => GAMES[each].base).map((each) => [each, GAMES[each]]));
}

export function save() {
  const { game, node, ...choices } = state;
  const { name, variant, settings, start, file } = game;
  const moves = awaited.moves ?? movesTo(node);
  remember(KEY, { ...choices, game: { name, variant, settings, start, file }, moves, specs: specsFromFiles() });
}

/** It differs whenever the game does. */
export const edition = () => `${state.game.name} ${state.game.revision}`;

export const spec = () => GAMES[state.game.variant];
/** @param {Side} side */
export const isPerson = (side) => state.mode === "both" || state.mode === side;
export const atEnd = () => !nextOf(state.node);
export const isBegun = () => state.entered.length > 0 || state.steps.length > 0;
export const gameSoFar = () => sentGame(state.game, state.node);
/** @returns {Begun} */
export const moveSoFar = () => ({ game: gameSoFar(), parts: state.entered });
