// Joins the board to the game: it shows the view, and passes on what the person does there.
import { showBoards } from "../board/board.js";
import { drawMarks } from "../board/marks.js";
import { hand, offerChoices, watchPointer } from "../board/pointer.js";
import { watchSketching } from "../board/sketching.js";
import { update } from "../common/changes.js";
import { ask } from "../common/link.js";
import { change, enter, shown } from "../game/playing.js";
import { found, partsLeft } from "../game/search.js";
import { gameSoFar, isPerson, moveSoFar, state } from "../game/state.js";
import { advisedLine } from "./analysis.js";

/** @type {Gesture[]} */
const NO_CHOICES = [];

/** @param {View} view */
export function showTable(view) {
  const isRedrawn = showBoards(view);
  const choices = shown.current && !shown.unfolding && isPerson(view.side) ? view.choices : NO_CHOICES;
  if (isRedrawn || choices !== hand.entry.choices)
    offerChoices(choices, choices.length ? view.barred : [], state.steps);
}

/** @param {View} view */
export function showMarks(view) {
  const line = found.hint ?? advisedLine();
  const gestures = shown.current && line && partsLeft(line);
  drawMarks(view, hand, gestures ? { name: found.hint ? "hint" : "analysis", gestures } : null);
}

/** @param {Arrow} arrow */
function toggleArrow(arrow) {
  const isThere = shown.view?.arrows.some(({ tail, head }) => tail === arrow.tail && head === arrow.head);
  change({ kind: "arrow", ...arrow, isDrawn: !isThere });
}

/** @param {string} origin @param {string} [target] */
async function why(origin, target) {
  const answer = await ask("why", { ...moveSoFar(), origin, target });
  return "error" in answer ? "" : answer.reason;
}

export function watchTable() {
  watchSketching(toggleArrow);
  watchPointer({
    isActive: () => shown.view !== null && !state.editing,
    entered: ({ part }) => enter([...state.entered, part]),
    stepped(steps) {
      state.steps = steps;
      update();
    },
    why,
    reachesFar: ({ kind, part }) => kind === "insertion" || Boolean(shown.view?.chains.includes(part)),
    preview: ({ part }) => ask("preview", { game: gameSoFar(), parts: [...state.entered, part] }),
  });
}
