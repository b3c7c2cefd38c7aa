// A game in its forms: fresh, and as the server gives and takes it.
import { GAMES } from "../games.js";
import { movesTo, newRoot, reshape } from "./tree.js";

let revisions = 0;

/** It isn't in the library before its first change. @param {string} variant @param {Settings} given @returns {Game} */
export function freshGame(variant, given = {}, start = "") {
  const settings = Object.fromEntries(GAMES[variant].settings.map((s) => [s.keyword, given[s.keyword] ?? s.default]));
  const stored = { name: crypto.randomUUID(), file: "", isInBin: false, problem: "" };
  return { variant, settings, start, ...stored, revision: ++revisions, tags: {}, accuracy: {}, root: newRoot() };
}

/** Make the page's copy of a game what the server has. @param {Game} game @param {StoredGame} stored */
export function adopt(game, { spec, nodes, undo, redo, ...fields }) {
  GAMES[fields.variant] ??= spec;
  reshape(game.root, nodes);
  return Object.assign(game, fields, { undo, redo, revision: ++revisions });
}

/** @param {StoredGame} stored */
export function unpackGame(stored) {
  GAMES[stored.variant] ??= stored.spec;
  return adopt(freshGame(stored.variant), stored);
}

/** Up to a node, or else at its start. @param {GameStart} game @param {MoveNode} [node] @returns {SentGame} */
export function sentGame({ variant, settings, start }, node) {
  return { variant, settings, start, moves: node ? movesTo(node) : [] };
}
