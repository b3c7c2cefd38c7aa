// Moves and steps in the game, and the server's view of the position that they lead to.
import { update } from "../common/changes.js";
import { prefersStillness } from "../common/dom.js";
import { ask } from "../common/link.js";
import { notify, withdraw } from "../common/notices.js";
import { sentence, turnsOf } from "../common/words.js";
import { credit } from "./players.js";
import { atEnd, moveSoFar, revise, state } from "./state.js";
import { addLine, branchOf, endOf } from "./tree.js";

const SERIES_STEP_MS = 400;
const SHORTEST_STEP_MS = 100;
const LONGEST_SERIES_MS = 4000;

/**
 * `view` is the latest from the server. It matches the state only if `current`. If there will be none for this state,
 * `refusal` says why.
 * @type {{view: View | null, current: boolean, unfolding: boolean, refusal: string}}
 */
export const shown = { view: null, current: false, unfolding: false, refusal: "" };

/** @type {MoveNode | null} The one that the view is of. */
let viewed = null;
let changes = 0;
let fetching = false;
let unfoldTimer = 0;

/** Only one view is asked for at a time, so that a held arrow key builds up no queue. */
export async function refresh() {
  changes++;
  Object.assign(shown, { current: false, refusal: "" });
  update();
  if (fetching) return;
  fetching = true;
  let answer, seen;
  do {
    seen = changes;
    const { flipped, game, node } = state;
    const known = node.children.map(({ move }) => move);
    answer = await ask("view", { ...moveSoFar(), flipped, comments: node.comments, known });
    if ("boards" in answer) [shown.view, viewed] = [{ ...answer, flipped, variant: game.variant }, node];
    if (seen !== changes) update();
  } while (seen !== changes);
  fetching = false;
  if ("plies" in answer) return play(answer.plies);
  if ("error" in answer) return cannotShow(answer);
  shown.current = true;
  withdraw("view");
  if (atEnd() && answer.result !== "*" && !state.node.result) {
    state.node.result = answer.result;
    revise();
  }
  update();
}

/** @param {Failure} failure */
function cannotShow({ error, lost, broken }) {
  if (lost) return;
  if (broken)
    notify("view", sentence(error), { offer: { label: "Try again", act: refresh }, trouble: true, lasting: true });
  else withdraw("view");
  shown.refusal = sentence(error);
  update();
}

/** Put a node on the board, with nothing entered. @param {MoveNode} node */
export function show(node, { live = false, unfolding = false } = {}) {
  clearTimeout(unfoldTimer);
  shown.unfolding = unfolding;
  Object.assign(state, { node, live, entered: [], steps: [] });
  refresh();
}

/** @param {MoveNode | null | undefined} node */
export function goTo(node) {
  if (node && node !== state.node) show(node);
  else if (node && isBegun()) show(node, { live: state.live });
}

export const isBegun = () => state.entered.length > 0 || state.steps.length > 0;

/**
 * Whether the engine may move here, on its turn. It leaves finished games alone, and variations that are only looked
 * at.
 */
export const isOpenEnd = () => atEnd() && !state.node.result && (state.live || !branchOf(state.node));

/** Add moves at the board's position. @param {Ply[]} plies @param {string} [engine] The player, unless a person. */
function add(plies, engine) {
  const oldEnd = endOf(state.game.root);
  const [{ move }, spellings] = [plies[0], viewed === state.node ? shown.view?.spellings : undefined];
  const known = state.node.children.find((child) => child.move === spellings?.[move]);
  const nodes = addLine(state.node, known ? plies.with(0, known) : plies);
  const first = nodes.findIndex((node) => node.parent === oldEnd);
  for (const [node] of first < 0 ? [] : turnsOf(nodes.slice(first))) credit(state.game, node, engine);
  if (!engine && state.mode !== "watch") state.paused = false;
  revise();
  return nodes;
}

/** A move that the game has already is only stepped through. Any other starts a variation. @param {Ply[]} plies */
export function play(plies) {
  show(add(plies).at(-1) ?? state.node, { live: true });
}

/**
 * Play a series, and show it bit by bit so that the eye can follow it.
 * @param {Ply[]} plies @param {string} [engine]
 */
export function unfold(plies, engine) {
  const nodes = add(plies, engine);
  const [start, pause] = [performance.now(), Math.min(SERIES_STEP_MS, LONGEST_SERIES_MS / nodes.length)];
  /** @param {number} done */
  const step = (done) => {
    // The clock says how many moves are due, as drawing takes time.
    const due = prefersStillness() ? Infinity : Math.max(done + 1, Math.floor((performance.now() - start) / pause));
    const unfolding = due < nodes.length;
    show(nodes[Math.min(due, nodes.length) - 1], { live: true, unfolding });
    if (unfolding) unfoldTimer = setTimeout(step, Math.max(pause, SHORTEST_STEP_MS), due);
  };
  step(0);
}

/** @param {string[]} parts */
export function enter(parts) {
  Object.assign(state, { entered: parts, steps: [] });
  refresh();
}

export async function endTurn() {
  if (!shown.current) return;
  const seen = ++changes;
  shown.current = false;
  update();
  const answer = await ask("move", moveSoFar());
  if (seen !== changes) return;
  if ("error" in answer) cannotShow(answer);
  else play(answer.plies);
}
