// The buttons that step through the game, and the tabs of the study tools.
import { update } from "../common/changes.js";
import { byId, enable, inputById, onClick, radios } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { lastDecision, takeBack } from "../game/edits.js";
import { goTo, refresh, shown } from "../game/playing.js";
import { askForHint, isThinking } from "../game/search.js";
import { atEnd, isBegun, state } from "../game/state.js";
import { endOf, lineTo, nextOf } from "../game/tree.js";

function flip() {
  state.flipped = !state.flipped;
  refresh();
}

/** Go to the next or the last alternative at the nearest fork. @param {1 | -1} step */
export function switchVariation(step) {
  const fork = lineTo(state.node).findLast(({ parent }) => parent && parent.children.length > 1);
  const others = fork?.parent?.children ?? [];
  if (fork) goTo(others.at((others.indexOf(fork) + step) % others.length));
}

/** @param {string} tool */
export function openTool(tool) {
  state.tool = tool;
  update();
}

/** @param {View} view */
export function showControls(view) {
  for (const id of ["first", "previous"]) enable(id, state.node.parent || isBegun());
  for (const id of ["next", "last"]) enable(id, !atEnd());
  enable("take-back", isBegun() || lastDecision());
  enable("hint", view.result === "*" && !isThinking() && !shown.unfolding);
  radios("tabs", "tool").value = state.tool;
  for (const panel of byId("tools").querySelectorAll("section")) panel.hidden = panel.id !== state.tool;
  if (inputById("position").value !== view.position) inputById("position").value = view.position;
}

/** On a small screen, whatever leads to a move may lie far below the board. @param {MouseEvent} event */
function revealBoard({ target }) {
  const leads = "#moves button, #mistakes button, #solutions button, #lines button, #book button, #graph rect";
  if (target instanceof Element && target.closest(leads)) byId("table").scrollIntoView({ block: "nearest" });
}

export function watchControls() {
  for (const button of document.querySelectorAll("[data-icon]")) {
    button.prepend(icon(button.getAttribute("data-icon") ?? ""));
  }
  onClick("first", () => goTo(state.game.root));
  onClick("previous", () => goTo(isBegun() ? state.node : state.node.parent));
  onClick("next", () => goTo(nextOf(state.node)));
  onClick("last", () => goTo(endOf(state.node)));
  onClick("take-back", takeBack);
  onClick("flip", flip);
  onClick("hint", askForHint);
  byId("tabs").addEventListener("change", () => openTool(radios("tabs", "tool").value));
  for (const id of ["position", "turns"]) byId(id).addEventListener("focus", () => inputById(id).select());
  for (const id of ["tools", "moves"]) byId(id).addEventListener("click", revealBoard, { capture: true });
}
