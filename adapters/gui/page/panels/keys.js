// The page's keys, and when they belong to the control that has the focus.
import { putDown } from "../board/pointer.js";
import { as, byId, isDialogOpen } from "../common/dom.js";
import { endTurn, goTo, shown } from "../game/playing.js";
import { state } from "../game/state.js";
import { analyse } from "./analysis.js";
import { openTool, switchVariation } from "./controls.js";
import { openPaste } from "./paste.js";

/** @param {string} id */
const click = (id) => () => byId(id).click();
/** @param {string} tool @param {string} id */
const useTool = (tool, id) => () => {
  openTool(tool);
  byId(id).focus();
};

/** @type {Record<string, () => unknown>} */
const KEYS = {
  ArrowUp: click("first"),
  Home: click("first"),
  ArrowLeft: click("previous"),
  ArrowRight: click("next"),
  ArrowDown: click("last"),
  End: click("last"),
  "Shift+ArrowUp": () => switchVariation(-1),
  "Shift+ArrowDown": () => switchVariation(1),
  Delete: click("delete"),
  Escape: () => putDown() || goTo(state.node),
  "Control+z": click("undo"),
  "Control+Shift+z": click("redo"),
  "Control+y": click("redo"),
  m: () => byId("typed").focus(),
  c: click("comment"),
  p: click("promote"),
  "Shift+p": click("make-main"),
  f: click("flip"),
  u: click("take-back"),
  h: click("hint"),
  l: () => analyse(!state.analysing),
  s: useTool("solving", "turns"),
  r: useTool("reviewing", "review"),
  x: useTool("exploring", "deeper"),
  o: click("games"),
  t: click("details"),
  n: click("new"),
  e: click("edit"),
};

/** @param {KeyboardEvent} event */
function chord({ key, ctrlKey, metaKey, shiftKey, altKey }) {
  const held = [(ctrlKey || metaKey) && "Control", altKey && "Alt", shiftKey && "Shift"];
  return [...held, key.length === 1 ? key.toLowerCase() : key].filter(Boolean).join("+");
}

/** @param {EventTarget | null} target */
const takesText = (target) =>
  target instanceof Element && target.matches("textarea, input:not([type=radio], [type=checkbox], [type=range])");

/**
 * Whether the focused control needs a key itself. An empty move field has no use for the arrows.
 * @param {KeyboardEvent} event
 */
function isTaken({ key, target }) {
  if (!(target instanceof Element)) return false;
  if (target.matches("#typed:placeholder-shown")) return !key.startsWith("Arrow");
  if (key === "Enter") return target.matches("button, summary, select, input, textarea");
  if (target.matches("[type=radio], [type=range]")) return /^(Arrow|Home|End)/.test(key);
  return takesText(target) || target.matches("select");
}

/** @param {KeyboardEvent} event */
function press(event) {
  if (isDialogOpen() || state.editing || !event.key) return;
  if (event.key === "Escape" && takesText(event.target)) return byId("moves").focus({ preventScroll: true });
  const act = chord(event) === "Enter" && shown.view?.complete ? endTurn : KEYS[chord(event)];
  if (!act || isTaken(event)) return;
  event.preventDefault();
  act();
}

/** A control that was used with the pointer gives the keys back to the game. */
function releaseAfterPointer() {
  let byPointer = false;
  /** @param {Event} event @param {string} controls */
  const release = ({ target }, controls) => {
    const control = target instanceof Element && target.closest(controls);
    if (control && byPointer && !isDialogOpen()) as(control, HTMLElement).blur();
  };
  document.addEventListener("pointerdown", () => (byPointer = true));
  document.addEventListener("keydown", () => (byPointer = false));
  // A button does so before it acts, or a dialog that it opens would hand the focus back to it.
  document.addEventListener("click", (event) => release(event, "button, summary, [type=radio]"), { capture: true });
  document.addEventListener("change", (event) => release(event, "select, [type=range], [type=checkbox]"));
}

export function watchKeys() {
  document.addEventListener("keydown", press);
  document.addEventListener("paste", (event) => {
    if (isDialogOpen() || (takesText(event.target) && event.target !== byId("position"))) return;
    event.preventDefault();
    openPaste(event.clipboardData?.getData("text"));
  });
  releaseAfterPointer();
}
