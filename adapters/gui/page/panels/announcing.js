// Tells a screen reader of each move that comes onto the board.
import { byId } from "../common/dom.js";
import { SIDES, notationOf, turnsOf } from "../common/words.js";
import { faultOf, plainTexts } from "../game/notes.js";
import { shown } from "../game/playing.js";
import { state } from "../game/state.js";
import { branchOf, lineTo } from "../game/tree.js";

let announced = state.node;

export function announce() {
  const { node } = state;
  if (node === announced || shown.unfolding) return;
  const line = lineTo(node);
  // After a step forward it is all that has been played since, such as a whole series.
  const isOnward = line.includes(announced) || announced === state.game.root;
  const turn = turnsOf(line.slice(isOnward ? line.indexOf(announced) + 1 : -1)).at(-1);
  const move = turn ? `${SIDES[node.side]} ${node.number}: ${turn.map(notationOf).join(", ")}` : "The start";
  const words = [move, faultOf([node]), branchOf(node) === node && "A variation", ...plainTexts(node.comments)];
  byId("announcer").textContent = words.filter(Boolean).join(". ");
  announced = node;
}
