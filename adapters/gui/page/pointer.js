// Turns clicks, taps and drags on the boards into parts of moves.
import { anticipate, cageAt, centre, drawn, layer, pieceAt, placeOf, pointAt, pointOn } from "./board.js";
import { byId } from "./dom.js";
import { Entry, samePlace } from "./entry.js";
import { enter } from "./game.js";
import { ask } from "./link.js";
import { insertionKnob } from "./marks.js";
import { cancelPromotion, choosePromotions, isPromoting } from "./promotion.js";
import { gameSoFar, state } from "./state.js";

const DRAG_PIXELS = 5;
const KNOB_REACH = 0.42; // in squares

const root = byId("boards");

/** `aim` is what a click would do: its `choices`, the target `place`, and for a far-reaching move its `effect`. */
export const hand = { entry: new Entry([]), aim: null };

let onChange = () => {};
let press = null;
let mouse = null;

export function offerChoices(choices) {
  cancelPromotion();
  letGo();
  Object.assign(hand, { entry: new Entry(choices), aim: null });
  if (mouse) aimAt(pointAt(mouse));
}

export function pickTool(tool) {
  hand.entry.pickTool(tool);
  hand.aim = null;
  onChange();
}

/** Put down whatever is picked. Says whether there was anything. */
export function putDown() {
  const { entry, aim } = hand;
  const busy = cancelPromotion() || entry.trail.length > entry.automatic || entry.tool !== entry.tools[0] || aim?.held;
  letGo();
  if (entry.trail.length > 1) anticipate(entry.trail.at(-1), entry.trail[0], { glides: true });
  pickTool(entry.tools[0]);
  return Boolean(busy);
}

function aimOf(point) {
  const { entry } = hand;
  if (!point) return null;
  const [place, knob] = [placeOf(point), entry.insertions[0] && insertionKnob(entry.insertions[0])];
  const cage = entry.insertions[0]?.path[0];
  if (knob && !samePlace(place, cage) && Math.hypot(knob.x - point.x, knob.y - point.y) < KNOB_REACH) {
    return { choices: entry.insertions, place: null };
  }
  if (entry.isTarget(place)) return { choices: entry.endingAt(place), place };
  const placement = entry.placementNear(point);
  return placement && { choices: [placement], place: null };
}

const sameAim = (a, b) => a?.choices[0] === b?.choices[0] && (a?.place === b?.place || samePlace(a?.place, b?.place));

/** Whether a move may do more than its two squares show. */
function reachesFar({ choices: [choice], place }) {
  return choice?.kind === "insertion" || Boolean(choice && place && root.children.length > 1 && pieceAt(place));
}

async function aimAt(point) {
  const aim = aimOf(point);
  root.classList.toggle("pointing", Boolean(aim) || hand.entry.startingAt(placeOf(point)).length > 0);
  if (sameAim(aim, hand.aim)) return;
  hand.aim = aim;
  if (!aim || !reachesFar(aim)) return;
  const parts = [...state.entered, aim.choices[0]].map((choice) => choice.part);
  const effect = await ask("preview", { game: gameSoFar(), parts });
  if (hand.aim !== aim || effect.error) return;
  aim.effect = effect;
  onChange();
}

export async function confirmAim({ glides = true } = {}) {
  const { entry, aim } = hand;
  aim.held = false;
  const choice = aim.choices[0].promotions.length ? await choosePromotions(aim.choices) : aim.choices[0];
  if (entry !== hand.entry) return;
  if (!choice) return putDown();
  if (aim.place && choice.kind !== "cage") anticipate(entry.trail.at(-1), aim.place, { glides });
  enter(choice);
}

function act(point, { dragged, byTouch }) {
  const { entry, aim: earlier } = hand;
  aimAt(point);
  const { aim } = hand;
  if (!aim) return;
  // A click takes one step where it can; a drag goes all the way.
  if (aim.place && entry.pausesAt(aim.place) && !(dragged && aim.choices.length)) {
    anticipate(entry.trail.at(-1), aim.place, { glides: !dragged });
    entry.trail.push(aim.place);
    hand.aim = null;
  } else if (byTouch && !dragged && !(aim === earlier && aim.held) && (!aim.place || reachesFar(aim))) {
    aim.held = true; // a finger can't hover, so its first tap only shows what would happen
  } else {
    confirmAim({ glides: !dragged });
  }
}

function lift(place) {
  const kinds = hand.entry.following.map((choice) => choice.kind);
  const things = [kinds.every((kind) => kind === "cage") && cageAt(place)?.parentNode, pieceAt(place)].filter(Boolean);
  for (const thing of things) {
    layer(place.level, "held").append(thing.cloneNode(true));
    thing.style.opacity = 0.3;
  }
  layer(place.level, "held").querySelector(".replaced")?.classList.remove("replaced");
  root.classList.add("dragging");
  return things;
}

function letGo() {
  for (const thing of press?.lifted ?? []) thing.style.opacity = "";
  for (const held of root.querySelectorAll(".held")) held.replaceChildren();
  root.classList.remove("dragging");
  press = null;
}

function down(event) {
  if (event.button === 2) putDown();
  if (event.button !== 0 || !event.isPrimary) return;
  const [{ entry }, point] = [hand, pointAt(event)];
  const place = placeOf(point);
  const again = samePlace(place, entry.trail.at(-1));
  const picks = !again && !aimOf(point) && entry.trail.length < 2 && entry.startingAt(place).length > 0;
  if (picks) [entry.trail, hand.aim] = [[place], null];
  press = { x: event.clientX, y: event.clientY, holds: again || picks ? place : null, again, lifted: null };
  root.setPointerCapture(event.pointerId);
  onChange();
}

function move(event) {
  if (!event.isPrimary || !root.children.length || isPromoting()) return;
  mouse = event.pointerType === "touch" ? null : event;
  if (press?.holds && Math.hypot(event.clientX - press.x, event.clientY - press.y) > DRAG_PIXELS) {
    press.lifted ??= lift(press.holds);
  }
  if (press?.lifted) {
    const [from, to] = [centre(press.holds), drawn(pointOn(press.holds.level, event))];
    layer(press.holds.level, "held").setAttribute("transform", `translate(${to.x - from.x} ${to.y - from.y})`);
  }
  if (!mouse && !press?.lifted) return;
  const before = hand.aim;
  aimAt(pointAt(event));
  if (hand.aim !== before) onChange();
}

function up(event) {
  if (!press || !event.isPrimary) return;
  const [{ holds, again, lifted }, point] = [press, pointAt(event)];
  const stays = samePlace(holds, placeOf(point));
  letGo();
  if (!stays) act(point, { dragged: Boolean(lifted), byTouch: event.pointerType === "touch" });
  const missed = stays ? again && !lifted : !hand.aim;
  if (missed && !hand.entry.automatic) [hand.entry.trail, hand.aim] = [[], null];
  onChange();
}

function leave(event) {
  if (event.pointerType === "touch" || isPromoting()) return;
  [mouse, hand.aim] = [null, null];
  onChange();
}

export function watchPointer(listener) {
  onChange = listener;
  root.addEventListener("pointerdown", down);
  root.addEventListener("pointermove", move);
  root.addEventListener("pointerup", up);
  root.addEventListener("pointercancel", letGo);
  root.addEventListener("pointerleave", leave);
  root.addEventListener("contextmenu", (event) => event.preventDefault());
  // A finger on a piece drags it. Anywhere else it scrolls the page.
  root.addEventListener("touchstart", (event) => press?.holds && event.preventDefault(), { passive: false });
  // The click that follows a tap would land on the promotion choice that the tap has just opened.
  root.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
}
