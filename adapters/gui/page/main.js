// Starts the page, and renders it after every change.
import { advisedLine, showAnalysis, watchLines } from "./analysis.js";
import { showBoards } from "./board.js";
import { showControls, watchControls } from "./controls.js";
import { byId } from "./dom.js";
import { onChange, refresh, shown } from "./game.js";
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

/** What changes with the pointer and with the engine's lines. */
function renderDetails() {
  if (!shown.view) return;
  const line = found.hint ?? advisedLine();
  const gestures = shown.current && line?.gestures;
  // Once a turn is begun, the rest of the advice holds only if it was begun that way.
  const rest = gestures && gestures.filter(({ part }) => !state.entered.some((choice) => choice.part === part));
  const holds = rest && rest.length === gestures.length - state.entered.length;
  drawMarks(shown.view, hand.entry, hand.aim, holds && { name: found.hint ? "hint" : "analysis", gestures: rest });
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
  showMoves(Boolean(view.series));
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
