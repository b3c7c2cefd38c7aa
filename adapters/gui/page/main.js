// Starts the page, and renders it after every change.
import { onChange } from "./common/changes.js";
import { byId, enable, isDialogOpen } from "./common/dom.js";
import { connect } from "./common/link.js";
import { leaveBookmarkSoon } from "./game/bookmarks.js";
import { changed, follow, isLoading, loadRandomStart } from "./game/loading.js";
import { refresh, shown } from "./game/playing.js";
import { moveIn } from "./game/released.js";
import { isSaving } from "./game/saving.js";
import { planSearch } from "./game/search.js";
import { awaited, firstGame, save, spec, state } from "./game/state.js";
import { showAnalysis, watchAnalysis } from "./panels/analysis.js";
import { showAnnotating, watchAnnotating } from "./panels/annotating.js";
import { announce } from "./panels/announcing.js";
import { showControls, watchControls } from "./panels/controls.js";
import { showDetails, watchDetails } from "./panels/details.js";
import { watchDownloads } from "./panels/downloads.js";
import { isEditorBusy, offerLeftDraft, redrawEditor, showEditor, watchEditor } from "./panels/editor.js";
import { showExploring, watchExploring } from "./panels/exploring.js";
import { watchFiles } from "./panels/files.js";
import { watchKeys } from "./panels/keys.js";
import { watchLibrary } from "./panels/library.js";
import { showMoves } from "./panels/moves.js";
import { watchPaste } from "./panels/paste.js";
import { showPlayers } from "./panels/players.js";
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

/** A button that goes with its line hands the focus to the list of moves. */
function render() {
  const focused = document.activeElement;
  renderAll();
  const isLost = focused && !focused.isConnected && document.activeElement === document.body;
  if (isLost && !isDialogOpen()) byId("moves").focus({ preventScroll: true });
}

function renderAll() {
  const { view, current, unfolding, refusal } = shown;
  leaveBookmarkSoon();
  save();
  planSearch();
  const isWaiting = !refusal && (!current || unfolding);
  document.body.setAttribute(
    "aria-busy",
    String(isSaving() || isLoading() || (state.editing ? isEditorBusy() : isWaiting)),
  );
  document.body.classList.toggle("refused", Boolean(refusal) && !state.editing);
  document.body.classList.toggle("editing", Boolean(state.editing));
  for (const id of ["edit", "pgn", "svg"]) enable(id, !state.editing);
  showRules(state.editing ?? state.game);
  showSetup();
  if (state.editing) return showEditor();
  offerLeftDraft();
  showDetails();
  showMoves();
  showAnnotating();
  showSolving();
  showReviewing();
  showExploring();
  announce();
  if (refusal) showRefusal(refusal);
  if (!view) return;
  showTable(view);
  showPlayers(view);
  showControls(view);
  renderDetails();
}

async function resume() {
  if (awaited.moves) await moveIn();
  await follow();
  const isUntouched = state.game === firstGame && !firstGame.file && !firstGame.start && !state.editing;
  if (isUntouched && spec().shuffles) loadRandomStart(firstGame, state.mode);
  refresh();
  redrawEditor();
}

watchAnalysis();
watchAnnotating();
watchControls();
watchDetails();
watchDownloads();
watchEditor();
watchExploring();
watchFiles();
watchKeys();
watchLibrary();
watchPaste();
watchReviewing();
watchSetup();
watchSolving();
watchStarting();
watchTable();
watchTyping();
document.addEventListener("visibilitychange", render);
onChange({ whole: render, details: renderDetails });
render();
connect({ onReady: resume, onChanged: changed });
