// Starts the page, and renders it after every change.
import { onChange } from "./common/changes.js";
import { enable } from "./common/dom.js";
import { connect } from "./common/link.js";
import { loadRandomStart } from "./game/loading.js";
import { refresh, shown } from "./game/playing.js";
import { keep, settleAll } from "./game/recent.js";
import { planSearch } from "./game/search.js";
import { firstGame, save, spec, state } from "./game/state.js";
import { showAnalysis, watchAnalysis } from "./panels/analysis.js";
import { showAnnotating, watchAnnotating } from "./panels/annotating.js";
import { announce } from "./panels/announcing.js";
import { showControls, watchControls } from "./panels/controls.js";
import { watchDownloads } from "./panels/downloads.js";
import { isEditorBusy, offerLeftDraft, redrawEditor, showEditor, watchEditor } from "./panels/editor.js";
import { watchKeys } from "./panels/keys.js";
import { showMoves } from "./panels/moves.js";
import { watchPaste } from "./panels/paste.js";
import { showPlayers } from "./panels/players.js";
import { watchRecent } from "./panels/recent.js";
import { showReviewing, watchReviewing } from "./panels/reviewing.js";
import { showRules } from "./panels/rules.js";
import { showSetup, watchSetup } from "./panels/setup.js";
import { showSolving, watchSolving } from "./panels/solving.js";
import { watchStarting } from "./panels/starting.js";
import { showMarks, showTable, watchTable } from "./panels/table.js";
import { showRefusal, showTurn } from "./panels/turn.js";
import { watchTyping } from "./panels/typing.js";

function renderDetails() {
  const { view, refusal } = shown;
  if (!view || refusal || state.editing) return;
  showMarks(view);
  showTurn(view);
  showAnalysis(view);
}

function render() {
  const { view, current, unfolding, refusal } = shown;
  keep();
  save();
  planSearch();
  const isWaiting = !refusal && (!current || unfolding);
  document.body.setAttribute("aria-busy", String(state.editing ? isEditorBusy() : isWaiting));
  document.body.classList.toggle("refused", Boolean(refusal) && !state.editing);
  document.body.classList.toggle("editing", Boolean(state.editing));
  for (const id of ["edit", "pgn", "svg"]) enable(id, !state.editing);
  showRules(state.editing ?? state.game);
  showSetup();
  if (state.editing) return showEditor();
  offerLeftDraft();
  showMoves();
  showAnnotating();
  showSolving();
  showReviewing();
  announce();
  if (refusal) showRefusal(refusal);
  if (!view) return;
  showTable(view);
  showPlayers(view);
  showControls(view);
  renderDetails();
}

function resume() {
  const isUntouched = state.game === firstGame && !firstGame.revision && !state.editing;
  if (isUntouched && spec().shuffles) loadRandomStart(firstGame, state.mode);
  refresh();
  redrawEditor();
  settleAll();
}

watchAnalysis();
watchAnnotating();
watchControls();
watchDownloads();
watchEditor();
watchKeys();
watchPaste();
watchRecent();
watchReviewing();
watchSetup();
watchSolving();
watchStarting();
watchTable();
watchTyping();
document.addEventListener("visibilitychange", render);
onChange({ whole: render, details: renderDetails });
render();
connect(resume);
