// The icons of buttons and powers, as strokes on a square of 24.
import { svg } from "./dom.js";

/** @type {Record<string, string>} */
const STROKES = {
  first: "M6 6v12M18 6l-7 6 7 6",
  previous: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  last: "M18 6v12M6 6l7 6-7 6",
  flip: "M8 19V5M4 9l4-4 4 4M16 5v14M12 15l4 4 4-4",
  undo: "M8 5L4 9l4 4M4 9h10.5a5 5 0 0 1 0 10H9",
  hint: "M9.5 16c0-2.5-3.5-3.5-3.5-7a6 6 0 0 1 12 0c0 3.5-3.5 4.5-3.5 7zM10 20h4",
  paste: "M8 5H5v16h14V5h-3M8 3h8v4H8zM9 12h6M9 16h4",
  download: "M12 4v11M7 10l5 5 5-5M5 20h14",
  library: "M4 4h4v16H4zM8 7h4v13H8zM14 6l4-1 3 14-4 1z",
  file: "M3 19V5h6l2 3h10v11z",
  flag: "M6 21V4M6 5h13l-3 4 3 4H6",
  edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  comment: "M4 5h16v11H11l-4 4v-4H4z",
  promote: "M12 20V6M6 12l6-6 6 6",
  main: "M5 4h14M12 20V9M7 14l5-5 5 5",
  remove: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  move: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  revert: "M4 4v6h6M4.5 10A8 8 0 1 1 5 16",
  choose: "M7 10l5 5 5-5",
};
const RING = "M6 12a6 6 0 1 0 12 0a6 6 0 1 0-12 0";

/** @param {string} d */
function stroked(d) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d }));
}

/** @param {string} name */
export const icon = (name) => stroked(STROKES[name]);
/** @param {Card} card @param {string} kind */
export const actionIcon = (card, kind) => stroked(card.actions[kind]?.icon || RING);
