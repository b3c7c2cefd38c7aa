// Turns clicks and drags on the editor's boards into the names of places, and reports them.
import { byId } from "../common/dom.js";
import { cageAt, carry, dropAll, lift, namedPlaceAt, pieceAt, placeOf, pointAt, samePlace } from "./board.js";
import { distanceTo, levelOf, placementNear } from "./entry.js";
import { clearMarks, over, under } from "./marks.js";
import { areApart } from "./pointer.js";
import { plan, square } from "./shapes.js";

/**
 * @typedef {object} Listener
 * @property {() => {edited: Edited, moves: boolean, erases: boolean} | null} tool Null unless the editor is open.
 * @property {(places: string[]) => void} placed One where the tool is used, or two between which something moves.
 */

const NEAR_A_LINE = 0.2; // in squares

const root = byId("boards");
/** @type {{start: PointerEvent, holds?: NamedPlace, lifted: boolean} | null} */
let press = null;
/** @type {NamedPlace | undefined} What a first click has picked up. */
let picked;

/**
 * A wall or a point is taken before the square beside it only if the pointer is close.
 * @param {Gesture[]} spots @param {Place} point
 */
function spotAt(spots, point) {
  const onSquare = spots.find(({ path }) => samePlace(path[0], placeOf(point)));
  const lines = spots.filter(({ segments }) => segments.length);
  const close = lines.filter(({ segments }) => distanceTo(segments[0], point) < NEAR_A_LINE);
  return placementNear(close, point) ?? onSquare ?? placementNear(lines, point);
}

/** @param {Place} place */
const thingsAt = (place) => [pieceAt(place) ?? cageAt(place) ?? []].flat();

export const forgetPicked = () => void (picked = undefined);

/** @param {Listener} listener */
export function watchPlacing({ tool, placed }) {
  /** @param {PointerEvent} event */
  function mark(event) {
    const [using, point] = [tool(), pointAt(event)];
    if (!using) return;
    clearMarks(using.edited);
    if (picked) under(picked, square(picked, "selected"));
    const isHovering = event.type === "pointermove" && !press && !using.moves;
    const spot = isHovering && point && spotAt(using.edited.spots, point);
    if (spot) over({ level: levelOf(spot) }, ...plan(spot, using.erases ? "destroys" : "builds"));
  }

  root.addEventListener("pointerdown", (event) => {
    if (!tool() || event.button !== 0 || !event.isPrimary) return;
    const place = namedPlaceAt(pointAt(event));
    press = { start: event, holds: place && thingsAt(place).length ? place : undefined, lifted: false };
    root.setPointerCapture(event.pointerId);
  });
  root.addEventListener("pointermove", (event) => {
    if (press?.holds && !press.lifted && areApart(event, press.start)) {
      lift(press.holds, thingsAt(press.holds));
      press.lifted = true;
    }
    if (press?.holds && press.lifted) carry(press.holds, event);
    mark(event);
  });
  root.addEventListener("pointerup", (event) => {
    const [using, ended, point] = [tool(), press, pointAt(event)];
    press = null;
    if (!using || !ended) return;
    dropAll();
    const target = namedPlaceAt(point);
    const origin = ended.lifted && ended.holds !== target ? ended.holds : picked;
    picked = using.moves && !origin ? ended.holds : undefined;
    const spot = !origin && !using.moves && point && spotAt(using.edited.spots, point);
    if (origin && target && origin.name !== target.name) placed([origin.name, target.name]);
    else if (spot) placed([spot.part]);
    mark(event);
  });
  root.addEventListener("pointercancel", () => (press = null));
  root.addEventListener("pointerleave", mark);
  root.addEventListener("touchstart", (event) => press?.holds && event.preventDefault(), { passive: false });
}
