// Keeps the engine on the one search that the state calls for: its own move, a hint or analysis.
import { update, updateDetails } from "../common/changes.js";
import { prefersStillness } from "../common/dom.js";
import { ask } from "../common/link.js";
import { complain } from "../common/notices.js";
import { isOpenEnd, shown, unfold } from "./playing.js";
import { gameSoFar, isPerson, state } from "./state.js";
import { lineTo } from "./tree.js";

export const FULL_SKILL = 20;
const ANALYSIS = { time: 60_000, skill: FULL_SKILL, lines: 3 };
const LONGEST_HINT_MS = 1500;
const PAUSE_MS = 450; // an instant reply is hard to follow

/** @typedef {Search & {kind: "move" | "hint" | "analysis"}} Job */

/**
 * What the engine has found. The `lines` are of an earlier position unless `fresh`. If `playing`, they come from the
 * search for its own move, at the chosen strength.
 * @type {{lines: Line[], fresh: boolean, playing: boolean, hint: Moves | null, wantsHint: boolean}}
 */
export const found = { lines: [], fresh: false, playing: false, hint: null, wantsHint: false };

let position = "";
/** @type {MoveNode | null} Two nodes may have the same position, and only one of them is to get the engine's move. */
let searchedNode = null;
/** @type {Job | null} */
let job = null;
/** @type {(Pick<State, "node" | "entered" | "steps"> & {hint: Moves}) | null} The last hint, and what it is for. */
let hinted = null;

export const isThinking = () => job?.kind === "move";

/** @param {Place} place */
const placeKey = ({ level, x, y }) => `${level} ${x} ${y}`;

/** Whether a part takes the steps that the person has taken. @param {Gesture} gesture */
const takesTheSteps = ({ path }) =>
  state.steps.every((place, step) => path[step + 1] && placeKey(path[step + 1]) === placeKey(place));

/** What is left of some advice, if the turn was begun its way. Otherwise null. @param {Moves} advice */
export function partsLeft({ gestures }) {
  const left = [...gestures];
  for (const part of state.entered) {
    const place = left.findIndex((gesture) => gesture.part === part);
    if (place < 0) return null;
    left.splice(place, 1);
  }
  return !left.length || takesTheSteps(left[0]) ? left : null;
}

/** Each way to go on from what is entered. None if nothing is. @param {View} view */
function beginnings({ choices }) {
  if (state.steps.length) return choices.filter(takesTheSteps).map(({ part }) => [...state.entered, part]);
  return state.entered.length ? [state.entered] : [];
}

export function askForHint() {
  found.wantsHint = !found.hint;
  found.hint = hinted = null;
  update();
}

/** Whether only this side's moves lie between the board and a node. @param {MoveNode} node @param {Side} side */
function isSameTurn(node, side) {
  /** @param {MoveNode} each */
  const start = (each) => lineTo(each).findLast((move) => move.side !== side) ?? lineTo(each).at(0)?.parent ?? each;
  return start(node) === start(state.node);
}

/** What is left of a hint while it is followed. Going back or another way asks for a new one. @param {View} view */
function followHint(view) {
  if (!hinted) return null;
  const [{ node, entered, steps }, { plies, gestures }] = [state, hinted.hint];
  if (node.parent === hinted.node && node.move === plies[0].move && plies.length > 1) {
    hinted = { node, entered: [], steps: [], hint: { plies: plies.slice(1), gestures: gestures.slice(1) } };
  }
  const goesOn =
    hinted.entered.every((part, place) => entered[place] === part) &&
    (entered.length > hinted.entered.length || steps.length >= hinted.steps.length);
  if (node === hinted.node && goesOn && partsLeft(hinted.hint)) return hinted.hint;
  found.wantsHint = !shown.unfolding && view.side === plies[0].side && isSameTurn(hinted.node, view.side);
  return (hinted = null);
}

/** @param {View} view @returns {Job | null} */
function wantedSearch(view) {
  if (view.result !== "*" || shown.unfolding || state.editing) return null;
  if (!isPerson(view.side) && isOpenEnd() && !state.paused) {
    return { kind: "move", time: state.time, skill: state.skill, lines: 1 };
  }
  if (found.wantsHint) {
    const time = Math.min(state.time, LONGEST_HINT_MS);
    return { kind: "hint", time, skill: FULL_SKILL, lines: 1, beginnings: beginnings(view) };
  }
  return state.analysing && !document.hidden ? { kind: "analysis", ...ANALYSIS } : null;
}

/** Call it before every rendering. */
export function planSearch() {
  const now = JSON.stringify(gameSoFar());
  if (searchedNode !== state.node) {
    // The server ends a search by itself when it is asked about another position.
    if (now === position) ask("stop", {});
    [position, searchedNode, job] = [now, state.node, null];
    Object.assign(found, { fresh: false, wantsHint: false });
    if (!state.node.parent) found.lines = [];
  }
  found.hint = shown.current && shown.view ? followHint(shown.view) : null;
  if (!shown.current || !shown.view) return;
  const wanted = wantedSearch(shown.view);
  if (JSON.stringify(wanted) === JSON.stringify(job)) return;
  job = wanted;
  if (wanted) run(wanted);
  else ask("stop", {});
}

/** @param {Job} search */
async function run(search) {
  const playing = search.kind === "move";
  const pause = playing && (state.mode === "watch" || !prefersStillness()) ? Math.min(PAUSE_MS, 2 * search.time) : 0;
  const paused = new Promise((resolve) => setTimeout(resolve, pause));
  const answer = await ask("search", { ...search, playing, game: gameSoFar() }, (lines) => {
    // The lines of a hint that goes on from a half-entered turn are not the position's best.
    if (job !== search || search.beginnings?.length) return;
    Object.assign(found, { lines, fresh: true, playing });
    updateDetails();
  });
  if ("plies" in answer) await paused;
  if (job !== search || ("plies" in answer && search.kind === "analysis")) return;
  job = null;
  if ("error" in answer) {
    if (answer.lost) return;
    complain("engine", answer);
    Object.assign(state, { paused: true, analysing: false });
    found.wantsHint = false;
  } else if ("plies" in answer && playing) {
    return unfold(answer.plies, search.skill);
  } else if ("plies" in answer) {
    [hinted, found.wantsHint] = [{ node: state.node, entered: state.entered, steps: state.steps, hint: answer }, false];
  }
  update();
}
