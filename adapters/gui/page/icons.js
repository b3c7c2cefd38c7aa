// The icons of buttons and powers, as strokes on a square of 24.
import { svg } from "./dom.js";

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
};
const RING = "M6 12a6 6 0 1 0 12 0a6 6 0 1 0-12 0";

function stroked(d) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d }));
}

export const icon = (name) => stroked(STROKES[name]);
export const actionIcon = (card, kind) => stroked(card.actions[kind]?.icon || RING);
