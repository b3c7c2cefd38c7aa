// Copies the arrows on the screen into the server's picture of the same boards.
import { as, byId } from "../common/dom.js";

const PAINT = [
  ...["fill", "fill-opacity", "opacity", "stroke", "stroke-width", "stroke-dasharray", "stroke-linecap"],
  ...["stroke-linejoin", "font-size", "font-weight", "text-anchor"],
];

/** A file has no style sheet, so each element gets its paint as attributes. @param {Element} element */
function painted(element) {
  const [copy, style] = [as(element.cloneNode(!element.children.length), Element), getComputedStyle(element)];
  for (const name of PAINT) copy.setAttribute(name, style.getPropertyValue(name));
  for (const child of element.children) copy.append(painted(child));
  return copy;
}

/** The arrows of each level, as they are now. */
export const arrowsOnScreen = () =>
  [...byId("boards").children].map((board) => [...board.querySelectorAll(".advice, .badge")].map(painted));

/** @param {string} text SVG whose first groups are the levels. @param {Element[][]} arrows */
export function withArrows(text, arrows) {
  const picture = new DOMParser().parseFromString(text, "image/svg+xml");
  const levels = picture.querySelectorAll(":root > g");
  arrows.forEach((shapes, level) => levels[level].append(...shapes));
  return `${new XMLSerializer().serializeToString(picture)}\n`;
}
