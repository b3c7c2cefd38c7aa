// Joins the board to the game: it shows the view, and passes on what the person does there.
import { showBoards } from "../board/board.js";
import { drawMarks } from "../board/marks.js";
import { hand, offerChoices, watchPointer } from "../board/pointer.js";
import { watchSketching } from "../board/sketching.js";
import { update } from "../common/changes.js";
import { ask } from "../common/link.js";
import { rememberNotes } from "../game/edits.js";
import { withArrowToggled } from "../game/notes.js";
import { enter, refresh, shown } from "../game/playing.js";
import { found, partsLeft } from "../game/search.js";
import { gameSoFar, isPerson, state } from "../game/state.js";
import { advisedLine } from "./analysis.js";

/** @type {Gesture[]} */
const NO_CHOICES = [];

/** @param {View} view */
export function showTable(view) {
  const isRedrawn = showBoards(view);
  const choices = shown.current && !shown.unfolding && isPerson(view.side) ? view.choices : NO_CHOICES;
  if (isRedrawn || choices !== hand.entry.choices) offerChoices(choices, state.steps);
}

/** @param {View} view */
export function showMarks(view) {
  const line = found.hint ?? advisedLine();
  const gestures = shown.current && line && partsLeft(line);
  drawMarks(view, hand, gestures ? { name: found.hint ? "hint" : "analysis", gestures } : null);
}

/** @param {Arrow} arrow */
function toggleArrow(arrow) {
  rememberNotes("the change of arrows", [state.node]);
  state.node.comments = withArrowToggled(state.node, arrow);
  refresh();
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
    reachesFar: ({ kind, part }) => kind === "insertion" || Boolean(shown.view?.chains.includes(part)),
    preview: ({ part }) => ask("preview", { game: gameSoFar(), parts: [...state.entered, part] }),
  });
}
