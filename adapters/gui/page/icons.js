// The icons of buttons and powers, as strokes on a square of 24.
import { svg } from "./dom.js";

const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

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
  wall: "M4 9h16v6H4zM12 9v6",
  "3-wall": "M1.5 9h21v6h-21zM8.5 9v6M15.5 9v6",
  "L-wall": "M5 4h6v10h9v6H5z",
  jeep: `M4 16H2v-5h5l2-5h7v5h6v5h-2M10 16h4M7 11h9${ring(7, 17, 2.5)}${ring(17, 17, 2.5)}`,
  rope: "M12 13v8M3 19c0-17 17-17 17-2M16.5 14.5L20 18l2.5-4",
  grenade: `${ring(11, 15, 6)}M9 9V5h4v4M13 5c4 0 7 3 7 8`,
  archway: "M2 20h4v-9a6 6 0 0 1 12 0v9h4",
  obstacle: "M4 4h16v16H4zM9 9l6 6M15 9l-6 6",
  pivot: `${ring(12, 12, 1.5)}M20 12a8 8 0 1 1-3-6.2M17.5 2v4.2H13.3`,
};

export function icon(name) {
  const path = svg("path", { d: STROKES[name] ?? ring(12, 12, 6) });
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, path);
}
