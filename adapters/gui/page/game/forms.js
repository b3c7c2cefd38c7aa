// A game in its forms: fresh, as it is stored, and as the server gives and takes it.
import { GAMES } from "../games.js";
import { endOf, flatten, lineTo, newNode, unflatten } from "./tree.js";

const ENDING_TAG = /^Termination/i;

/** @param {string} variant @param {Settings} given @returns {Game} */
export function freshGame(variant, given = {}, start = "") {
  const settings = Object.fromEntries(GAMES[variant].settings.map((s) => [s.keyword, given[s.keyword] ?? s.default]));
  const names = { id: crypto.randomUUID(), stamp: "", revision: 0 };
  return { variant, settings, start, ...names, tags: {}, root: newNode(null, {}), undo: [], redo: [], opening: 0 };
}

/** @param {PackedGame} packed @returns {Game} */
export function unpackGame({ variant, settings, start, spec, tags, nodes }) {
  GAMES[variant] ??= spec;
  const root = unflatten(nodes);
  /** @param {boolean} ofEnding */
  const some = (ofEnding) =>
    Object.fromEntries(Object.entries(tags).filter(([name]) => ENDING_TAG.test(name) === ofEnding));
  endOf(root).tags = some(true);
  return { ...freshGame(variant, settings, start), tags: some(false), root };
}

/** @param {Game} game @returns {StoredGame} */
export const storedGame = ({ root, ...rest }) => ({ ...rest, nodes: flatten(root) });
/** @param {StoredGame} stored @returns {Game} */
export const revivedGame = ({ nodes, ...rest }) => ({ ...rest, root: unflatten(nodes) });

/** Up to a node, or else at its start. @param {GameStart} game @param {MoveNode} [node] @returns {SentGame} */
export function sentGame({ variant, settings, start }, node) {
  return { variant, settings, start, moves: node ? lineTo(node).map((each) => each.move) : [] };
}

/** A node's `id` is its place in `allNodes`. @param {Game} game @returns {SentTree} */
export function sentTree(game) {
  const nodes = flatten(game.root).map(({ parent, move, nags, comments, before, unread, result }, id) => {
    return { id, parent, move, nags, comments, before, unread, result };
  });
  return { game: sentGame(game), tags: { ...game.tags, ...endOf(game.root).tags }, nodes };
}
