// The shapes that are drawn on the boards: squares, dots, arrows and plans of walls.
import { svg } from "../common/dom.js";
import { CELL, centre, corner, drawn } from "./board.js";

/** @param {Point} from @param {Point} to */
const degrees = (from, to) => (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;

/** @param {Point} place @param {string} name */
export function square(place, name, inset = 0, rx = 0) {
  const [{ x, y }, size] = [corner(place), CELL - 2 * inset];
  return svg("rect", { class: name, x: x + inset, y: y + inset, width: size, height: size, rx });
}

/** @param {Point} middle As it is drawn. @param {string} name @param {number} r */
export const dot = ({ x, y }, name, r) => svg("circle", { class: name, cx: x, cy: y, r });

/**
 * A button at a point, with the direction from one square to another.
 * @param {Point} at @param {Point[]} path @param {string} name
 */
export function knob(at, [from, to], name) {
  const { x, y } = drawn(at);
  const transform = `translate(${x} ${y}) rotate(${degrees(centre(from), centre(to))})`;
  return svg(
    "g",
    { class: `knob ${name}`, transform },
    svg("circle", { r: 12 }),
    svg("path", { d: "M-6 0H6M1-5l5 5-5 5" }),
  );
}

/** What a choice would build, destroy or put down. @param {Gesture} gesture */
export function plan({ segments, path }, effect = "builds") {
  const name = `plan ${effect}`;
  if (!segments.length) return [square(path[0], name, 4, 5)];
  return segments.map(({ x1, y1, x2, y2 }) => {
    const [dx, dy] = [Math.sign(x2 - x1) / 9, Math.sign(y2 - y1) / 9];
    const [a, b] = [drawn({ x: x1 + dx, y: y1 + dy }), drawn({ x: x2 - dx, y: y2 - dy })];
    return svg("path", { class: name, d: `M${a.x} ${a.y}L${b.x} ${b.y}` });
  });
}

/** @param {Point} middle As it is drawn. @param {number} number */
export function badge({ x, y }, number) {
  const text = svg("text", { y: 4 }, String(number));
  return svg("g", { class: "badge", transform: `translate(${x} ${y})` }, svg("circle", { r: 9 }), text);
}

/** @param {Point[]} path */
export function arrow(path) {
  const points = path.map(centre);
  const [from, tip] = points.slice(-2);
  const angle = Math.atan2(tip.y - from.y, tip.x - from.x);
  const neck = { x: tip.x - 15 * Math.cos(angle), y: tip.y - 15 * Math.sin(angle) };
  const shaft = [...points.slice(0, -1), neck].map(({ x, y }) => `${x},${y}`).join(" ");
  const transform = `translate(${tip.x} ${tip.y}) rotate(${degrees(from, tip)})`;
  return [
    svg("polyline", { class: "shaft", points: shaft }),
    svg("path", { class: "head", d: "M2 0-16-11v22z", transform }),
  ];
}
