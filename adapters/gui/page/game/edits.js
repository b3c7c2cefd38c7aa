// Changes to the tree that take something away or rearrange it. Each can be undone, and done again.
import { notify, withdraw } from "../common/notices.js";
import { lineWords, turnsOf } from "../common/words.js";
import { goTo, isBegun, refresh, show } from "./playing.js";
import { atEnd, isPerson, revise, spec, state } from "./state.js";
import { branchOf, contains, copyNotes, flatten, lineTo, nodeAt, pathOf, rankOf, unflatten } from "./tree.js";

const MOST_CHANGES = 100;

/** A node's move with its number. @param {MoveNode} node */
export const nameOf = (node) => (node.parent ? lineWords([node], spec().turn.own_numbers) : "the start");

/** What was played again after a deletion joins what comes back. @param {MoveNode} kept @param {MoveNode} twin */
function merge(kept, twin) {
  const pairs = [[kept, twin]];
  for (const [into, from] of pairs) {
    into.comments = [...new Set([...into.comments, ...from.comments])];
    for (const child of from.children) {
      const same = into.children.find((other) => isSame(other, child));
      if (same) pairs.push([same, child]);
      else into.children.push(Object.assign(child, { parent: into }));
    }
  }
}

/** @param {MoveNode} kept @param {MoveNode} other */
const isSame = (kept, other) => kept.move === other.move && !(kept.result && other.children.length);

/** @param {Patch} patch @returns {{reverse: Patch, node: MoveNode}} The node is the one to look at afterwards. */
function apply(patch) {
  const { at } = patch;
  const node = nodeAt(state.game.root, at);
  const { children } = node;
  switch (patch.kind) {
    case "notes": {
      const notes = copyNotes(node);
      Object.assign(node, copyNotes(patch.notes));
      return { reverse: { at, kind: "notes", notes }, node };
    }
    case "reorder":
      children.splice(patch.to, 0, ...children.splice(patch.from, 1));
      return { reverse: { at, kind: "reorder", from: patch.to, to: patch.from }, node: state.node };
    case "remove": {
      const nodes = flatten(children.splice(patch.place, 1)[0]);
      const reverse = { at, place: patch.place, siblings: children.length, nodes };
      return {
        reverse: { kind: "insert", ...reverse },
        node: contains(state.game.root, state.node) ? state.node : node,
      };
    }
    case "insert": {
      const back = Object.assign(unflatten(patch.nodes), { parent: node });
      const twin = children.findIndex((child, place) => place >= patch.siblings && isSame(back, child));
      if (twin >= 0) merge(back, children.splice(twin, 1)[0]);
      children.splice(patch.place, 0, back);
      return { reverse: { at, kind: "remove", place: patch.place }, node: back };
    }
  }
}

/** Apply a change, and put its reverse on a stack. @param {Change} change @param {Change[]} stack */
function perform({ label, patches }, stack) {
  const done = patches.map(apply);
  stack.push({ label, patches: done.map(({ reverse }) => reverse).reverse() });
  stack.splice(0, stack.length - MOST_CHANGES);
  revise();
  withdraw("edit");
  return done[done.length - 1].node;
}

/** @param {string} label @param {Patch[]} patches */
function change(label, patches) {
  state.game.redo = [];
  return perform({ label, patches }, state.game.undo);
}

/** Call it before rewriting these nodes' notes. @param {string} label @param {MoveNode[]} nodes */
export function rememberNotes(label, nodes) {
  change(
    label,
    nodes.map((node) => ({ at: pathOf(node), kind: "notes", notes: node })),
  );
}

/** @param {Change[]} from @param {Change[]} to */
function reverse(from, to) {
  const last = from.pop();
  if (!last) return;
  state.paused = state.mode !== "both"; // or the engine would at once play on from what has come back
  show(perform(last, to));
}

export const undo = () => reverse(state.game.undo, state.game.redo);
export const redo = () => reverse(state.game.redo, state.game.undo);

/** @param {string} label @param {MoveNode} node */
function remove(label, node) {
  return node.parent ? change(label, [{ at: pathOf(node.parent), kind: "remove", place: rankOf(node) }]) : node;
}

/** The move on the board, and all that follows it. */
export function deleteMove() {
  state.paused = state.mode !== "both";
  const name = nameOf(state.node);
  show(remove(`deleting ${name}`, state.node));
  const deletion = state.game.undo.at(-1);
  const offer = { label: "Undo", act: () => state.game.undo.at(-1) === deletion && undo() };
  notify("edit", `Deleted from ${name}.`, { offer });
}

/**
 * Its variation takes the place of the line that it branches from, or of all lines above it.
 * @param {boolean} toMain
 */
export function promote(toMain) {
  const branches = toMain ? lineTo(state.node).filter(rankOf) : [branchOf(state.node) ?? []].flat();
  if (!branches.length) return;
  // The deepest goes first, so that the others' addresses hold.
  const patches = branches.reverse().map((branch) => {
    const at = pathOf(branch.parent ?? branch);
    return /** @type {Patch} */ ({ at, kind: "reorder", from: rankOf(branch), to: 0 });
  });
  change(`promoting ${nameOf(branches[0])}`, patches);
  refresh();
}

/** The person's last move up to the board, or the last turn's first if there is no person. */
export function lastDecision() {
  const line = lineTo(state.node);
  return state.mode === "watch" ? turnsOf(line).at(-1)?.[0] : line.findLast(({ side }) => isPerson(side));
}

/** Only the end of a line is taken away. Where other moves depend on the decision, this just goes back to it. */
export function takeBack() {
  if (isBegun()) return goTo(state.node);
  const decision = lastDecision();
  if (!decision?.parent) return;
  const since = lineTo(state.node).slice(lineTo(decision).length - 1);
  state.paused = state.mode === "watch";
  if (atEnd() && since.every(({ children }) => children.length < 2)) {
    show(remove(`taking back ${nameOf(decision)}`, decision), { live: true });
  } else {
    show(decision.parent);
  }
}
