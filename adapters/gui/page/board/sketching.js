// Lets a person draw an arrow or a circle with the right button.
import { updateDetails } from "../common/changes.js";
import { byId } from "../common/dom.js";
import { namedPlaceAt, pointAt } from "./board.js";

const root = byId("boards");
/** @type {{arrow: Arrow, level: number} | null} */
let sketch = null;

/** The arrow that is being drawn. */
export const sketchedArrow = () => sketch?.arrow;

/** @param {PointerEvent} event */
export function beginSketch(event) {
  const place = namedPlaceAt(pointAt(event));
  if (!place) return;
  const colour = event.shiftKey ? "red" : event.altKey ? "blue" : "green";
  sketch = { arrow: { tail: place.name, head: place.name, colour }, level: place.level };
  root.setPointerCapture(event.pointerId);
}

/** @param {(arrow: Arrow) => void} drew */
export function watchSketching(drew) {
  root.addEventListener("pointermove", (event) => {
    const head = sketch && namedPlaceAt(pointAt(event));
    if (!sketch || head?.level !== sketch.level) return;
    sketch.arrow.head = head.name;
    updateDetails();
  });
  root.addEventListener("pointerup", () => {
    const arrow = sketchedArrow();
    sketch = null;
    if (arrow) drew(arrow);
  });
  root.addEventListener("pointercancel", () => (sketch = null));
}
