// Changes to the game, and the server's view of the position that they lead to.
import { prefersStillness } from "./dom.js";
import { ask } from "./link.js";
import { isShowing, notify, withdraw } from "./notices.js";
import { atEnd, freshGame, gameSoFar, isPerson, save, state } from "./state.js";
import { counted, sentence, turnsOf } from "./words.js";

const SERIES_STEP_MS = 400;
const SHORTEST_STEP_MS = 100;
const LONGEST_SERIES_MS = 4000;

/** `view` is the latest from the server. It matches the state only if `current`. */
export const shown = { view: null, current: false, unfolding: false };

let render = () => {};
let changes = 0;
let fetching = false;
let unfoldTimer = 0;
let restorable = null; // the latest offer to restore a game, until a person plays or pastes moves

export function onChange(listener) {
  render = listener;
}

/** For a change that needs no new view. */
export function update() {
  save();
  render();
}

/** Only one view is asked for at a time, so that a held arrow key builds up no queue. */
export async function refresh() {
  changes++;
  shown.current = false;
  update();
  if (fetching) return;
  fetching = true;
  let answer, seen;
  do {
    seen = changes;
    const { flipped, entered, game } = state;
    answer = await ask("view", { game: gameSoFar(), parts: entered.map((choice) => choice.part), flipped });
    if (answer.boards) shown.view = { ...answer, flipped, entered, variant: game.variant };
    if (seen !== changes) render();
  } while (seen !== changes);
  fetching = false;
  if (answer.plies) return play(answer.plies);
  if (answer.error) return cannotShow(answer);
  shown.current = true;
  withdraw("view");
  if (atEnd() && answer.result !== "*") state.game.result = answer.result;
  update();
}

function cannotShow({ error, lost, broken }) {
  if (lost) return;
  const startAnew = () => newGame(state.game.variant);
  const offer = broken ? { label: "Try again", act: refresh } : { label: "New game", act: startAnew };
  notify("view", sentence(error), { offer, trouble: true, lasting: true });
}

function moveCursor(cursor, unfolding = false) {
  clearTimeout(unfoldTimer);
  shown.unfolding = unfolding;
  Object.assign(state, { cursor, entered: [] });
  refresh();
}

export function goTo(wanted) {
  const cursor = Math.max(0, Math.min(state.game.plies.length, wanted));
  if (cursor !== state.cursor || state.entered.length) moveCursor(cursor);
}

/**
 * What is about to be lost can be had back with one click. An offer that is showing is only renewed, since a game that
 * the engine has just begun, or one that is undone further, is worth less than the game on offer.
 */
function offerToRestore(text) {
  const { game, cursor, mode, flipped } = state;
  const act = () => {
    Object.assign(state, { game, mode, flipped });
    moveCursor(cursor);
  };
  if (!isShowing("restore")) restorable = null;
  if (game.plies.length) restorable ??= { text, act };
  if (restorable) notify("restore", restorable.text, { offer: { label: "Restore", act: restorable.act } });
}

export function load(game, cursor = 0, choices = {}) {
  offerToRestore("The last game was put away.");
  if (game.plies.length) restorable = null;
  Object.assign(state, { game, paused: false }, choices);
  state.flipped = state.mode === "b";
  moveCursor(cursor);
}

export const newGame = (variant, settings = state.game.settings) => load(freshGame(variant, settings));

/** Play moves from the cursor. Those that the game already has there are only stepped through. */
export function play(plies, unfolding = false) {
  const { game, cursor } = state;
  if (!plies.every((ply, place) => ply.move === game.plies[cursor + place]?.move)) {
    const later = game.plies.length - cursor;
    if (later) offerToRestore(`This replaces ${counted(later, "later move")}.`);
    if (isPerson(plies[0].side)) restorable = null;
    state.game = { ...game, plies: [...game.plies.slice(0, cursor), ...plies], result: "*" };
  }
  moveCursor(cursor + plies.length, unfolding);
}

/** Play a series bit by bit, so that the eye can follow it. The clock says how many moves are due, as drawing takes time. */
export function unfold(plies) {
  if (prefersStillness()) return play(plies);
  const [start, pause] = [performance.now(), Math.min(SERIES_STEP_MS, LONGEST_SERIES_MS / plies.length)];
  const step = (done) => {
    const due = Math.max(done + 1, Math.floor((performance.now() - start) / pause));
    play(plies.slice(done, due), due < plies.length);
    if (due < plies.length) unfoldTimer = setTimeout(step, Math.max(pause, SHORTEST_STEP_MS), due);
  };
  step(0);
}

export function enter(choice) {
  state.entered = [...state.entered, choice];
  refresh();
}

export async function endTurn() {
  if (!shown.current) return;
  const seen = ++changes;
  shown.current = false;
  render();
  const answer = await ask("move", { game: gameSoFar(), parts: state.entered.map((choice) => choice.part) });
  if (seen !== changes) return;
  if (answer.error) cannotShow(answer);
  else play(answer.plies);
}

/** How many moves an undo leaves: back from the cursor to the person's last decision, or one turn if there is no person. */
export function undoPoint() {
  const plies = state.game.plies.slice(0, state.cursor);
  if (state.mode === "watch") return turnsOf(plies).at(-1)?.first ?? -1;
  return plies.findLastIndex((ply) => isPerson(ply.side));
}

export function undo() {
  if (state.entered.length) return moveCursor(state.cursor);
  const kept = undoPoint();
  if (kept < 0) return;
  offerToRestore(atEnd() ? "The move was taken back." : "The move was taken back, with all that followed it.");
  state.game = { ...state.game, plies: state.game.plies.slice(0, kept), result: "*" };
  state.paused = state.mode === "watch";
  moveCursor(kept);
}
