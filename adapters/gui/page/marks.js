// What is drawn on the boards over the position: targets, previews and arrows.
import { CELL, centre, corner, drawn, isOutside, layer, pieceAt, pieceLink } from "./board.js";
import { svg } from "./dom.js";
import { levelOf, middleOf, samePlace } from "./entry.js";
import { GAMES } from "./games.js";

const FEW_PLACEMENTS = 80; // more dots than this would hide the board
const MOST_ARROWS = 12;
const KNOB_OFFSET = 0.76; // from the middle of a square to the middle of the margin beside it, in squares

const under = (place, node) => layer(place.level, "under").append(node);
const over = (place, node) => layer(place.level, "over").append(node);

function square(place, name, inset = 0, rx = 0) {
  const [{ x, y }, size] = [corner(place), CELL - 2 * inset];
  return svg("rect", { class: name, x: x + inset, y: y + inset, width: size, height: size, rx });
}

const dot = ({ x, y }, name, r) => svg("circle", { class: name, cx: x, cy: y, r });

/** The point beside a place, on the side that faces towards or away from another. */
function beside(place, other, sense) {
  const shift = (axis) => place[axis] + 0.5 + sense * KNOB_OFFSET * Math.sign(other[axis] - place[axis]);
  return { x: shift("x"), y: shift("y") };
}

export const insertionKnob = ({ path: [from, to] }) => beside(from, to, -1);

function knob(at, from, to, name) {
  const [{ x, y }, a, b] = [drawn(at), centre(from), centre(to)];
  const transform = `translate(${x} ${y}) rotate(${(Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI})`;
  return svg(
    "g",
    { class: `knob ${name}`, transform },
    svg("circle", { r: 12 }),
    svg("path", { d: "M-6 0H6M1-5l5 5-5 5" }),
  );
}

function plan({ kind, segments, path }, card) {
  const name = `plan ${card.actions[kind]?.effect ?? "builds"}`;
  if (!segments.length) return [square(path[0], name, 4, 5)];
  return segments.map(({ x1, y1, x2, y2 }) => {
    const [dx, dy] = [Math.sign(x2 - x1) / 9, Math.sign(y2 - y1) / 9];
    const [a, b] = [drawn({ x: x1 + dx, y: y1 + dy }), drawn({ x: x2 - dx, y: y2 - dy })];
    return svg("path", { class: name, d: `M${a.x} ${a.y}L${b.x} ${b.y}` });
  });
}

function badge({ x, y }, number) {
  const text = svg("text", { y: 4 }, String(number));
  return svg("g", { class: "badge", transform: `translate(${x} ${y})` }, svg("circle", { r: 9 }), text);
}

function arrow(path) {
  const points = path.map(centre);
  const [from, tip] = points.slice(-2);
  const angle = Math.atan2(tip.y - from.y, tip.x - from.x);
  const neck = { x: tip.x - 15 * Math.cos(angle), y: tip.y - 15 * Math.sin(angle) };
  const transform = `translate(${tip.x} ${tip.y}) rotate(${(angle * 180) / Math.PI})`;
  return [
    svg("polyline", {
      class: "shaft",
      points: [...points.slice(0, -1), neck].map(({ x, y }) => `${x},${y}`).join(" "),
    }),
    svg("path", { class: "head", d: "M2 0-16-11v22z", transform }),
  ];
}

function markTarget(place, kind, isEnd) {
  if (isOutside(place)) {
    const edge = { ...place, y: place.y < 0 ? 0 : place.y - 1 };
    over(place, knob(beside(edge, place, 1), edge, place, "target-beyond"));
  } else if (kind === "cage") over(place, square(place, "target cage", 9, 5));
  else if (!isEnd) over(place, dot(centre(place), "target pause", 4));
  else if (pieceAt(place) && kind === "move") under(place, dot(centre(place), "target capture", CELL / 2 - 2));
  else over(place, dot(centre(place), "target", 6.5));
}

function markEntry(entry, aim) {
  const { trail, following, placements, insertions } = entry;
  for (const place of trail) under(place, square(place, "selected"));
  const targets = new Map();
  const note = (place, kind, isEnd) => targets.set(`${place.x} ${place.y}`, [place, kind, isEnd]);
  for (const { path, kind } of following) if (path.length > trail.length + 1) note(path[trail.length], kind, false);
  for (const { path, kind } of following) if (!samePlace(path.at(-1), trail.at(-1))) note(path.at(-1), kind, true);
  for (const target of targets.values()) markTarget(...target);
  if (placements.length <= FEW_PLACEMENTS) {
    for (const choice of placements) over({ level: levelOf(choice) }, dot(drawn(middleOf(choice)), "target spot", 5));
  }
  if (insertions.length) {
    const [insertion] = insertions;
    const name = aim?.choices[0] === insertion ? "insertion active" : "insertion";
    over(insertion.path[0], knob(insertionKnob(insertion), ...insertion.path, name));
  }
}

function markAim({ choices: [choice], place, effect }, card) {
  if (choice && choice.path.length < 2) layer(levelOf(choice), "over").append(...plan(choice, card));
  if (place && !effect && !isOutside(place)) under(place, square(place, "hovered"));
  if (!effect) return;
  for (const change of effect.changes) {
    pieceAt(change)?.classList.add("replaced");
    if (change.piece) over(change, svg("use", { class: "ghost", href: pieceLink(change.piece), ...corner(change) }));
  }
  const captures = effect.chain.map((capture) => capture.place);
  const outlined = [...captures, ...effect.changes.filter((change) => !samePlace(change, choice.path[0]))];
  for (const [index, changed] of outlined.entries()) {
    if (outlined.findIndex((other) => samePlace(other, changed)) !== index) continue;
    under(changed, square(changed, "change", 1.5, 3));
    const order = captures.flatMap((other, step) => (samePlace(other, changed) ? [step + 1] : []));
    const { x, y } = corner(changed);
    if (captures.length > 1)
      order.forEach((step, row) => over(changed, badge({ x: x + CELL, y: y + 2 + 19 * row }, step)));
  }
}

function markAdvice({ name, gestures }, inOrder, card) {
  const groups = new Map();
  for (const gesture of gestures.slice(0, MOST_ARROWS)) {
    const level = levelOf(gesture);
    if (!groups.has(level)) groups.set(level, svg("g", { class: `advice ${name}` }));
    groups.get(level).append(...(gesture.path.length > 1 ? arrow(gesture.path) : plan(gesture, card)));
  }
  for (const [level, group] of groups) layer(level, "over").append(group);
  if (!inOrder || gestures.length < 2) return;
  gestures.slice(0, MOST_ARROWS).forEach((gesture, step) => {
    const [from, to = from] = gesture.path.length ? gesture.path.map(centre) : [drawn(middleOf(gesture))];
    over({ level: levelOf(gesture) }, badge({ x: 0.55 * from.x + 0.45 * to.x, y: 0.55 * from.y + 0.45 * to.y }, step + 1));
  });
}

/** `aim` is what the pointer is on, and `advice` a turn that the engine suggests. Either may be null. */
export function drawMarks(view, entry, aim, advice) {
  const { card, turn } = GAMES[view.variant];
  view.boards.forEach((_, level) => {
    layer(level, "under").replaceChildren();
    layer(level, "over").replaceChildren();
    for (const piece of layer(level, "pieces").querySelectorAll(".replaced")) piece.classList.remove("replaced");
  });
  const king =
    view.check && layer(0, "pieces").querySelector(`[href="${pieceLink({ side: view.side, kind: "king" })}"]`);
  if (king && !view.entered.length) {
    layer(0, "under").append(
      dot({ x: king.x.baseVal.value + CELL / 2, y: king.y.baseVal.value + CELL / 2 }, "check", 19),
    );
  }
  for (const place of view.entered.flatMap((choice) => choice.path)) under(place, square(place, "entered"));
  if (advice && !aim?.effect) markAdvice(advice, turn.kind === "series", card);
  markEntry(entry, aim);
  if (aim) markAim(aim, card);
}
