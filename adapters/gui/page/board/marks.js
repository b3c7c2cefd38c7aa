// What is drawn on the boards over the position: targets, previews and arrows.
import { svg } from "../common/dom.js";
import { GAMES } from "../games.js";
import { CELL, centre, corner, drawn, isOutside, layer, pieceAt, pieceLink, placeNamed, samePlace } from "./board.js";
import { levelOf, middleOf } from "./entry.js";
import { arrow, badge, dot, knob, plan, square } from "./shapes.js";
import { sketchedArrow } from "./sketching.js";

/**
 * @import { Entry } from "./entry.js"
 * @import { Aim } from "./pointer.js"
 * @typedef {{name: "hint" | "analysis", gestures: Gesture[]}} Advice A turn that the engine suggests.
 */

const FEW_PLACEMENTS = 80; // more dots than this would hide the board
const MOST_ARROWS = 12;
const KNOB_OFFSET = 0.76; // from the middle of a square to the middle of the margin beside it, in squares

/** @param {{level: number}} place @param {SVGElement[]} nodes */
export const under = ({ level }, ...nodes) => layer(level, "under").append(...nodes);
/** @param {{level: number}} place @param {SVGElement[]} nodes */
export const over = ({ level }, ...nodes) => layer(level, "over").append(...nodes);

/**
 * The point beside a place, on the side that faces towards or away from another.
 * @param {Point} place @param {Point} other @param {1 | -1} sense
 */
function beside(place, other, sense) {
  /** @param {"x" | "y"} axis */
  const shift = (axis) => place[axis] + 0.5 + sense * KNOB_OFFSET * Math.sign(other[axis] - place[axis]);
  return { x: shift("x"), y: shift("y") };
}

/** @param {Gesture} insertion */
export const insertionKnob = ({ path: [from, to] }) => beside(from, to, -1);

/** @param {Place} place @param {string} kind @param {boolean} isPause */
function markTarget(place, kind, isPause) {
  if (isOutside(place)) {
    const edge = { ...place, y: place.y < 0 ? 0 : place.y - 1 };
    over(place, knob(beside(edge, place, 1), [edge, place], "target-beyond"));
  } else if (kind === "cage") over(place, square(place, "target cage", 9, 5));
  else if (isPause) over(place, dot(centre(place), "target pause", 4));
  else if (pieceAt(place) && kind === "move") over(place, dot(centre(place), "target capture", CELL / 2 - 2));
  else over(place, dot(centre(place), "target", 6.5));
}

/** @param {Entry} entry @param {Aim | null} aim */
function markEntry(entry, aim) {
  const { trail, following, placements, insertions } = entry;
  for (const place of trail) under(place, square(place, "selected"));
  const targets = following.flatMap(({ path, kind }) => path.slice(trail.length).map((place) => ({ place, kind })));
  for (const { place, kind } of new Map(targets.map((each) => [`${each.place.x} ${each.place.y}`, each])).values()) {
    if (entry.isTarget(place)) markTarget(place, kind, entry.pausesAt(place));
  }
  if (placements.length <= FEW_PLACEMENTS) {
    for (const choice of placements) over({ level: levelOf(choice) }, dot(drawn(middleOf(choice)), "target spot", 5));
  }
  if (insertions.length) {
    const [insertion] = insertions;
    const name = aim?.choices[0] === insertion ? "insertion active" : "insertion";
    over(insertion.path[0], knob(insertionKnob(insertion), insertion.path, name));
  }
}

/** @param {Effect} effect @param {Place} origin */
function markEffect({ changes, chain }, origin) {
  for (const change of changes) {
    pieceAt(change)?.classList.add("replaced");
    if (change.piece) over(change, svg("use", { class: "ghost", href: pieceLink(change.piece), ...corner(change) }));
  }
  const captures = chain.map((capture) => capture.place);
  const outlined = [...captures, ...changes.filter((change) => !samePlace(change, origin))];
  for (const [index, changed] of outlined.entries()) {
    if (outlined.findIndex((other) => samePlace(other, changed)) !== index) continue;
    under(changed, square(changed, "change", 1.5, 3));
    const order = captures.flatMap((other, step) => (captures.length > 1 && samePlace(other, changed) ? step + 1 : []));
    const { x, y } = corner(changed);
    over(changed, ...order.map((step, row) => badge({ x: x + CELL, y: y + 2 + 19 * row }, step)));
  }
}

/** @param {Aim} aim @param {Card} card */
function markAim({ choices: [choice], place, effect }, card) {
  const look = choice?.reason ? "barred" : card.actions[choice?.kind]?.effect;
  if (choice?.path.length < 2) over({ level: levelOf(choice) }, ...plan(choice, look));
  if (effect) markEffect(effect, choice.path[0]);
  else if (place && !isOutside(place)) under(place, square(place, "hovered"));
}

/** @param {Advice} advice @param {GameSpec} spec */
function markAdvice({ name, gestures }, { card, turn }) {
  const shown = gestures.slice(0, MOST_ARROWS);
  for (const level of new Set(shown.map(levelOf))) {
    const shapes = shown
      .filter((each) => levelOf(each) === level)
      .flatMap((each) => (each.path.length > 1 ? arrow(each.path) : plan(each, card.actions[each.kind]?.effect)));
    over({ level }, svg("g", { class: `advice ${name}` }, shapes));
  }
  if (turn.kind !== "series" || shown.length < 2) return;
  shown.forEach((gesture, step) => {
    const [from, to = from] = gesture.path.length ? gesture.path.map(centre) : [drawn(middleOf(gesture))];
    const middle = { x: 0.55 * from.x + 0.45 * to.x, y: 0.55 * from.y + 0.45 * to.y };
    over({ level: levelOf(gesture) }, badge(middle, step + 1));
  });
}

/** @param {Arrow} noted */
function markArrow({ tail, head, colour }, kind = "noted") {
  const [from, to] = [placeNamed(tail), placeNamed(head)];
  if (!from || !to) return;
  const isRing = from.x === to.x && from.y === to.y;
  const shapes = isRing ? dot(centre(from), "ring", CELL / 2 - 3) : arrow([from, to]);
  over(from, svg("g", { class: `advice ${kind} ${colour}` }, shapes));
}

/** @param {Side} side */
function markCheck(side) {
  const king = layer(0, "pieces").querySelector(`[href="${pieceLink({ side, kind: "king" })}"]`);
  const [x, y] = ["x", "y"].map((axis) => Number(king?.getAttribute(axis)) + CELL / 2);
  if (king) under({ level: 0 }, dot({ x, y }, "check", 19));
}

/** @param {Boards} shown */
export function clearMarks({ boards }) {
  for (const level of boards.keys()) {
    layer(level, "under").replaceChildren();
    layer(level, "over").replaceChildren();
    for (const piece of layer(level, "pieces").querySelectorAll(".replaced")) piece.classList.remove("replaced");
  }
}

/**
 * @param {View} view @param {{entry: Entry, aim: Aim | null}} hand @param {Advice | null} advice
 */
export function drawMarks(view, { entry, aim }, advice) {
  const spec = GAMES[view.variant];
  clearMarks(view);
  if (view.check && !view.entered.length) markCheck(view.side);
  for (const threat of view.threats) markArrow(threat, "threat");
  for (const place of view.entered.flatMap((choice) => choice.path)) under(place, square(place, "entered"));
  for (const noted of view.arrows.concat(sketchedArrow() ?? [])) markArrow(noted);
  if (advice && !aim?.effect) markAdvice(advice, spec);
  markEntry(entry, aim);
  if (aim) markAim(aim, spec.card);
}
