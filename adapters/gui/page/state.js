// What a tab remembers over a reload: its game, the place in it, and the choices of the person.
import { GAMES } from "./games.js";

const KEY = "heterodox";
const VERSION = 1;

export function freshGame(variant, given = {}) {
  const settings = Object.fromEntries(GAMES[variant].settings.map((s) => [s.keyword, given[s.keyword] ?? s.default]));
  return { variant, settings, start: "", plies: [], tags: {}, comments: [], result: "*" };
}

function recall() {
  try {
    const stored = JSON.parse(sessionStorage.getItem(KEY));
    const { game, cursor } = stored;
    return stored.version === VERSION && Object.hasOwn(GAMES, game.variant) && cursor <= game.plies.length
      ? stored
      : {};
  } catch {
    return {};
  }
}

export const state = {
  version: VERSION,
  game: freshGame(Object.keys(GAMES)[0]),
  cursor: 0, // how many of the game's moves are on the board
  entered: [], // the parts of a move that is not yet whole
  mode: "w", // the side that the person plays, "both" or "watch"
  skill: 8,
  time: 1000,
  flipped: false,
  analysing: false,
  paused: false,
  ...recall(),
};

export function save() {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(state));
  } catch {
    // Where storage is off or full, the game still goes on.
  }
}

export const isPerson = (side) => state.mode === "both" || state.mode === side;
export const atEnd = () => state.cursor === state.game.plies.length;

/** A game as the server takes it. */
export function gameSoFar(game = state.game, count = state.cursor) {
  const { variant, settings, start, plies } = game;
  return { variant, settings, start, moves: plies.slice(0, count).map((ply) => ply.move) };
}

export function playerName(side) {
  if (!isPerson(side)) return `heterodox, strength ${state.skill}`;
  const tagged = state.game.tags[side === "w" ? "White" : "Black"];
  return tagged && tagged !== "?" ? tagged : null;
}
