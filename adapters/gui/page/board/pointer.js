// Turns clicks, taps and drags on the boards into parts of moves, and reports them.
import { updateDetails } from "../common/changes.js";
import { byId } from "../common/dom.js";
import {
  anticipate,
  cageAt,
  carry,
  dropAll,
  lift,
  namedPlaceAt,
  pieceAt,
  placeOf,
  pointAt,
  samePlace,
} from "./board.js";
import { Entry, placementNear } from "./entry.js";
import { insertionKnob } from "./marks.js";
import { cancelPromotion, choosePromotions, isPromoting } from "./promotion.js";
import { beginSketch } from "./sketching.js";

/**
 * What a click would do.
 * @typedef {object} Aim
 * @property {Gesture[]} choices
 * @property {Place} [place] The target.
 * @property {Effect} [effect] Of a move that reaches far.
 * @property {boolean} [held] A first tap has shown it.
 *
 * @typedef {object} Listener
 * @property {(choice: Gesture) => void} entered
 * @property {(steps: Place[]) => void} stepped
 * @property {(choice: Gesture) => boolean} reachesFar Whether a move does more than its two squares show.
 * @property {(choice: Gesture) => Promise<Effect | Failure>} preview
 * @property {(origin: string, target?: string) => Promise<string>} why A move is illegal, or all moves from a place.
 * @property {() => boolean} isActive
 */

const DRAG_PIXELS = 5;
const KNOB_REACH = 0.42; // in squares
const DOUBLE_CLICK_MS = 500;
const RIGHT_BUTTON = 2;

const root = byId("boards");

/** @type {{entry: Entry, aim: Aim | null, objection: string}} The objection is to the last click. */
export const hand = { entry: new Entry([]), aim: null, objection: "" };

/** @type {Listener} */
let listener;
/** @type {{start: PointerEvent, holds?: Place, again: boolean, lifted: boolean} | null} */
let press = null;
/** @type {PointerEvent | null} */
let mouse = null;
/** @type {PointerEvent | null} The last click that took a step or made a move. */
let lastDeed = null;

/** @param {MouseEvent} a @param {MouseEvent} b */
export const areApart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) > DRAG_PIXELS;

/** @param {Gesture[]} choices @param {Gesture[]} barred @param {Place[]} steps Those that were taken already. */
export function offerChoices(choices, barred, steps) {
  cancelPromotion();
  letGo();
  const entry = new Entry(choices, barred);
  Object.assign(hand, { entry, aim: null, objection: "" });
  for (const place of entry.automatic ? steps : []) step(place, false);
  if (mouse) aimAt(pointAt(mouse));
}

/** @param {string | undefined} tool */
export function pickTool(tool) {
  hand.entry.pickTool(tool);
  [hand.aim, hand.objection] = [null, ""];
  updateDetails();
}

/** Put down whatever is picked. Says whether there was anything. */
export function putDown() {
  const { entry, aim } = hand;
  const holds = entry.trail.length > Number(entry.automatic);
  const busy = cancelPromotion() || holds || entry.tool !== entry.tools[0] || Boolean(aim?.held);
  const hasStepped = entry.trail.length > 1;
  letGo();
  if (hasStepped) anticipate(entry.here, entry.trail[0]);
  pickTool(entry.tools[0]);
  if (hasStepped) listener.stepped([]);
  return busy;
}

/** @param {Place | undefined} point @returns {Aim | null} */
function aimOf(point) {
  const [{ entry }, place] = [hand, placeOf(point)];
  if (!point || !place) return null;
  const insertion = entry.insertions.at(0);
  if (insertion && !samePlace(place, insertion.path[0])) {
    const knob = insertionKnob(insertion);
    if (Math.hypot(knob.x - point.x, knob.y - point.y) < KNOB_REACH) return { choices: entry.insertions };
  }
  if (entry.isTarget(place)) return { choices: entry.endingAt(place), place };
  const placement = placementNear(
    [...entry.placements, ...entry.barred.filter(({ kind }) => kind === entry.tool)],
    point,
  );
  return placement ? { choices: [placement] } : null;
}

/** @param {Aim | null} a @param {Aim | null} b */
const sameAim = (a, b) => a?.choices[0] === b?.choices[0] && (a?.place === b?.place || samePlace(a?.place, b?.place));
/** @param {Aim} aim */
const reachesFar = ({ choices }) => choices.length > 0 && listener.reachesFar(choices[0]);

/** @param {Place | undefined} point */
async function aimAt(point) {
  const aim = aimOf(point);
  root.classList.toggle("pointing", Boolean(aim) || hand.entry.startingAt(placeOf(point)).length > 0);
  if (sameAim(aim, hand.aim)) return;
  hand.aim = aim;
  if (!aim || !reachesFar(aim)) return;
  const effect = await listener.preview(aim.choices[0]);
  if (hand.aim !== aim || "error" in effect) return;
  aim.effect = effect;
  updateDetails();
}

export async function confirmAim(glides = true) {
  const { entry, aim } = hand;
  if (!aim) return;
  aim.held = false;
  const choice = aim.choices[0].promotions.length ? await choosePromotions(aim.choices) : aim.choices[0];
  if (entry !== hand.entry) return;
  if (!choice) return void putDown();
  if (aim.place && choice.kind !== "cage") anticipate(entry.here, aim.place, { glides });
  listener.entered(choice);
}

/** @param {Place} place @param {boolean} glides */
function step(place, glides) {
  anticipate(hand.entry.here, place, { glides });
  hand.entry.trail.push(place);
  hand.aim = null;
}

/** @param {PointerEvent} event @param {boolean} dragged */
function act(event, dragged) {
  const { entry, aim: earlier } = hand;
  aimAt(pointAt(event));
  const { aim } = hand;
  if (!aim || aim.choices[0]?.reason) return;
  // A click takes one step where it can; a drag goes all the way.
  if (aim.place && entry.pausesAt(aim.place) && !(dragged && aim.choices.length)) {
    lastDeed = event;
    step(aim.place, !dragged);
    listener.stepped(entry.trail.slice(1));
  } else if (
    event.pointerType === "touch" &&
    !dragged &&
    !(aim === earlier && aim.held) &&
    (!aim.place || reachesFar(aim))
  ) {
    aim.held = true; // a finger can't hover, so its first tap only shows what would happen
  } else {
    lastDeed = event;
    confirmAim(!dragged);
  }
}

function letGo() {
  dropAll();
  press = null;
}

/**
 * The second half of a double click isn't meant for what the first half has made possible.
 * @param {PointerEvent} event
 */
const isEcho = (event) =>
  lastDeed !== null && event.timeStamp - lastDeed.timeStamp < DOUBLE_CLICK_MS && !areApart(event, lastDeed);

/** @param {PointerEvent} event */
function down(event) {
  if (event.button === RIGHT_BUTTON && !putDown()) beginSketch(event);
  if (event.button !== 0) return;
  const [{ entry }, point] = [hand, pointAt(event)];
  const place = placeOf(point);
  const again = samePlace(place, entry.here);
  const picks = !again && !aimOf(point) && entry.trail.length < 2 && entry.startingAt(place).length > 0;
  if (isEcho(event) && !picks && !again) return;
  lastDeed = null;
  if (picks && place) [entry.trail, hand.aim, hand.objection] = [[place], null, ""];
  press = { start: event, holds: again || picks ? place : undefined, again, lifted: false };
  root.setPointerCapture(event.pointerId);
  updateDetails();
}

/** @param {PointerEvent} event */
function move(event) {
  if (isPromoting()) return;
  mouse = event.pointerType === "touch" ? null : event;
  if (press?.holds && !press.lifted && areApart(event, press.start)) {
    const cage = hand.entry.following.every(({ kind }) => kind === "cage") ? cageAt(press.holds) : null;
    lift(press.holds, [cage ?? [], pieceAt(press.holds) ?? []].flat());
    press.lifted = true;
  }
  if (press?.holds && press.lifted) carry(press.holds, event);
  if (!mouse && !press?.lifted) return;
  const before = hand.aim;
  aimAt(pointAt(event));
  if (hand.aim !== before) updateDetails();
}

/**
 * Say why a click or a drag did nothing. What the person has clicked on comes first, as it may be stuck itself.
 * @param {Place | undefined} from @param {Place | undefined} to
 */
async function explain(from, to) {
  const [{ entry }, origin, target] = [hand, namedPlaceAt(from)?.name, namedPlaceAt(to)?.name];
  if (!target || !entry.choices.length) return;
  const isStuck = !entry.startingAt(placeOf(to)).length;
  const reason =
    (isStuck && (await listener.why(target))) || (origin && origin !== target && (await listener.why(origin, target)));
  if (!reason || entry !== hand.entry || entry.trail.length) return;
  hand.objection = reason;
  updateDetails();
}

/** @param {PointerEvent} event */
function up(event) {
  const ended = press;
  letGo();
  if (!ended) return;
  const stays = samePlace(ended.holds, placeOf(pointAt(event)));
  if (!stays) act(event, ended.lifted);
  const missed = stays ? ended.again && !ended.lifted : !hand.aim;
  if (missed && !stays && !hand.entry.automatic && !lastDeed)
    explain(hand.entry.trail[0] ?? pointAt(ended.start), pointAt(event));
  if (missed && !hand.entry.automatic) [hand.entry.trail, hand.aim] = [[], null];
  updateDetails();
}

/** @param {PointerEvent} event */
function leave(event) {
  if (event.pointerType === "touch" || isPromoting()) return;
  [mouse, hand.aim] = [null, null];
  updateDetails();
}

/** @param {Listener} given */
export function watchPointer(given) {
  listener = given;
  /** @param {(event: PointerEvent) => void} handle @returns {(event: PointerEvent) => void} */
  const ifMeant = (handle) => (event) => void (event.isPrimary && listener.isActive() && handle(event));
  root.addEventListener("pointerdown", ifMeant(down));
  root.addEventListener("pointermove", ifMeant(move));
  root.addEventListener("pointerup", ifMeant(up));
  root.addEventListener("pointercancel", letGo);
  root.addEventListener("pointerleave", leave);
  root.addEventListener("contextmenu", (event) => event.preventDefault());
  // A finger on a piece drags it. Anywhere else it scrolls the page.
  root.addEventListener("touchstart", (event) => press?.holds && event.preventDefault(), { passive: false });
  // The click that follows a tap would land on the promotion choice that the tap has just opened.
  root.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
}
