// Changes that take something away or rearrange it. The server makes them, and can undo each.
import { notify, withdraw } from "../common/notices.js";
import { lineWords, turnsOf } from "../common/words.js";
import { change, goTo, show, shown } from "./playing.js";
import { isBegun, isPerson, spec, state } from "./state.js";
import { beginsVariation, branchOf, endOf, lineTo, nextOf } from "./tree.js";

/** A node's move with its number. @param {MoveNode} node */
export const nameOf = (node) => (node.parent ? lineWords([node], spec().turn.own_numbers) : "the start");

/** @param {"undo" | "redo"} kind */
export async function reverse(kind) {
  state.paused = state.mode !== "both"; // or the engine would at once play on from what has come back
  withdraw("edit");
  goTo(await change({ kind }));
}

/** The move on the board, and all that follows it. */
export async function deleteMove() {
  const { game, node } = state;
  state.paused = state.mode !== "both";
  const deleting = change({ kind: "delete" });
  goTo(node.parent);
  if ((await deleting) === undefined) return;
  const deletion = game.undo?.name;
  const offer = { label: "Undo", act: () => state.game.undo?.name === deletion && reverse("undo") };
  notify("edit", `Deleted from ${nameOf(node)}.`, { offer });
}

/**
 * Its variation takes the place of the line that it branches from, or of all lines above it.
 * @param {boolean} toMain
 */
export function promote(toMain) {
  const [line, branch] = [lineTo(state.node), branchOf(state.node)];
  const depths = line.flatMap((node, depth) => ((toMain ? beginsVariation(node) : node === branch) ? depth : []));
  if (depths.length) change({ kind: "promote", depths });
}

/** The end of the series that is unfolding, or else the node on the board. */
const reached = () => (shown.unfolding ? endOf(state.node) : state.node);

/** The person's last move so far, or the last turn's first if there is no person. Nobody chose a random opening. */
export function lastDecision() {
  const line = lineTo(reached()).filter(({ isRandom }) => !isRandom);
  return state.mode === "watch" ? turnsOf(line).at(-1)?.[0] : line.findLast(({ side }) => isPerson(side));
}

/** Only the end of a line is taken away. Where other moves depend on the decision, this just goes back to it. */
export function takeBack() {
  if (isBegun()) return goTo(state.node);
  const [decision, end] = [lastDecision(), reached()];
  if (!decision?.parent) return;
  const since = lineTo(end).slice(lineTo(decision).length - 1);
  const isAlone = since.every((node) => node.children.every((child) => node !== end && child === nextOf(node)));
  state.paused = state.mode === "watch";
  if (isAlone) change({ kind: "delete", takesBack: true }, decision);
  show(decision.parent, { live: isAlone });
}
