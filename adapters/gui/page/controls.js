// The buttons of the header and under the moves, and their keys.
import { byId } from "./dom.js";
import { downloadPgn, downloadSvg } from "./downloads.js";
import { endTurn, goTo, newGame, refresh, shown, undoPoint } from "./game.js";
import { icon } from "./icons.js";
import { openPaste } from "./paste.js";
import { hand, putDown } from "./pointer.js";
import { askForHint, isThinking } from "./search.js";
import { atEnd, state } from "./state.js";
import { takeBack } from "./turn.js";

const BUTTONS = {
  new: () => newGame(state.game.variant),
  paste: () => openPaste(),
  pgn: downloadPgn,
  svg: downloadSvg,
  first: () => goTo(0),
  previous: () => goTo(state.cursor - (state.entered.length ? 0 : 1)),
  next: () => goTo(state.cursor + 1),
  last: () => goTo(Infinity),
  undo: takeBack,
  flip() {
    state.flipped = !state.flipped;
    refresh();
  },
  hint() {
    goTo(state.cursor); // a hint is for the whole turn
    askForHint();
  },
};
const KEYS = {
  ArrowUp: "first",
  Home: "first",
  ArrowLeft: "previous",
  ArrowRight: "next",
  ArrowDown: "last",
  End: "last",
  f: "flip",
  u: "undo",
  h: "hint",
  l: "analyse",
};

export function showControls() {
  const begun = state.entered.length > 0 || hand.entry.trail.length > 1;
  byId("first").disabled = byId("previous").disabled = state.cursor === 0 && !state.entered.length;
  byId("next").disabled = byId("last").disabled = atEnd();
  byId("undo").disabled = !begun && undoPoint() < 0;
  byId("hint").disabled = shown.view.result !== "*" || isThinking();
}

function press(event) {
  const { key, target } = event;
  const isTyping = target.matches("select, input:not([role=switch])");
  const isTaken = key === "Enter" ? target.matches("button, summary, select") : isTyping;
  if (isTaken || byId("pasting").open || event.altKey || event.ctrlKey || event.metaKey) return;
  const id = KEYS[key.length === 1 ? key.toLowerCase() : key];
  if (id) byId(id).click();
  else if (key === "Escape") putDown() || goTo(state.cursor);
  else if (key === "Enter" && shown.view?.complete) endTurn();
  else return;
  event.preventDefault();
}

export function watchControls() {
  for (const button of document.querySelectorAll("[data-icon]")) button.prepend(icon(button.dataset.icon));
  for (const [id, act] of Object.entries(BUTTONS)) byId(id).addEventListener("click", act);
  byId("position").addEventListener("focus", ({ target }) => target.select());
  document.addEventListener("keydown", press);
  document.addEventListener("paste", (event) => {
    if (byId("pasting").open) return;
    event.preventDefault();
    openPaste(event.clipboardData.getData("text"));
  });
  // A control that was used with the pointer gives the keys back to the game. A button does so before it acts, or a
  // dialog that it opens would hand the focus back to it.
  const release = ({ target, detail }) => detail && target.closest("button, summary, [type=radio]")?.blur();
  document.addEventListener("click", (event) => byId("pasting").open || release(event), { capture: true });
  let byPointer = false;
  document.addEventListener("pointerdown", () => (byPointer = true));
  document.addEventListener("keydown", () => (byPointer = false));
  document.addEventListener("change", ({ target }) => byPointer && !byId("pasting").open && target.blur());
}
