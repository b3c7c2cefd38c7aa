// Starts the page, and renders it after every change.
import { advisedLine, showAnalysis, watchLines } from "./analysis.js";
import { showBoards } from "./board.js";
import { showControls, watchControls } from "./controls.js";
import { byId } from "./dom.js";
import { onChange, refresh, shown } from "./game.js";
import { GAMES } from "./games.js";
import { connect } from "./link.js";
import { drawMarks } from "./marks.js";
import { showMoves } from "./moves.js";
import { hand, offerChoices, watchPointer } from "./pointer.js";
import { found, planSearch } from "./search.js";
import { showSetup, watchSetup } from "./setup.js";
import { isPerson, state } from "./state.js";
import { showTurn } from "./turn.js";

const NO_CHOICES = [];
let drawnView = null;

/** Once a turn is begun, the rest of some advice holds only if it was begun that way. Otherwise this is null. */
function partsLeft(gestures) {
  const left = [...gestures];
  for (const { part } of state.entered) {
    const place = left.findIndex((gesture) => gesture.part === part);
    if (place < 0) return null;
    left.splice(place, 1);
  }
  return left;
}

/** What changes with the pointer and with the engine's lines. */
function renderDetails() {
  if (!shown.view) return;
  const line = found.hint ?? advisedLine();
  const gestures = shown.current && line && partsLeft(line.gestures);
  drawMarks(shown.view, hand.entry, hand.aim, gestures && { name: found.hint ? "hint" : "analysis", gestures });
  showTurn();
  showAnalysis();
  showControls();
}

function render() {
  const { view, current, unfolding } = shown;
  planSearch(renderDetails);
  showSetup();
  document.body.setAttribute("aria-busy", String(!current || unfolding));
  if (!view) return;
  if (view !== drawnView) showBoards((drawnView = view));
  const choices = current && !unfolding && isPerson(view.side) ? view.choices : NO_CHOICES;
  if (choices !== hand.entry.choices) offerChoices(choices);
  byId("position").value = view.position;
  showMoves(GAMES[view.variant].turn.own_numbers);
  renderDetails();
}

watchSetup();
watchControls();
watchPointer(renderDetails);
watchLines(renderDetails);
document.addEventListener("visibilitychange", render);
onChange(render);
render();
connect(refresh);
