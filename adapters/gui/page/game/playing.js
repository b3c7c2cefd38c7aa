// Moves and steps in the game, and the server's view of the position that they lead to.
import { update } from "../common/changes.js";
import { prefersStillness } from "../common/dom.js";
import { ask } from "../common/link.js";
import { complain, notify, withdraw } from "../common/notices.js";
import { sentence } from "../common/words.js";
import { adopt, sentGame } from "./forms.js";
import { shapesOf } from "./notes.js";
import { submit } from "./saving.js";
import { atEnd, awaited, isBegun, moveSoFar, state } from "./state.js";
import { branchOf, endOf, lineTo, movesTo, nodeAfter } from "./tree.js";

const SERIES_STEP_MS = 400;
const SHORTEST_STEP_MS = 100;
const LONGEST_SERIES_MS = 4000;

/**
 * `view` is the latest from the server. It matches the state only if `current`. If there will be none for this state,
 * `refusal` says why.
 * @type {{view: View | null, current: boolean, unfolding: boolean, refusal: string}}
 */
export const shown = { view: null, current: false, unfolding: false, refusal: "" };

let changes = 0;
let fetching = false;
let unfoldTimer = 0;
/** @type {MoveNode | null} The one from which a move is on its way to the library. */
let leaving = null;

/** Only one view is asked for at a time, so that a held arrow key builds up no queue. */
export async function refresh() {
  changes++;
  Object.assign(shown, { current: false, refusal: "" });
  update();
  if (fetching || awaited.moves || leaving === state.node) return;
  fetching = true;
  let answer, seen;
  do {
    seen = changes;
    const { flipped, game, node } = state;
    answer = await ask("view", { ...moveSoFar(), flipped, comments: node.comments });
    if ("boards" in answer) shown.view = { ...answer, flipped, variant: game.variant };
    if (seen !== changes) update();
  } while (seen !== changes);
  fetching = false;
  if (leaving === state.node) return;
  if ("plies" in answer) return play(answer.plies);
  if ("error" in answer) return cannotShow(answer);
  shown.current = true;
  withdraw("view");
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

/**
 * Whether the engine may move here, on its turn. It leaves finished games alone, and variations that are only looked
 * at.
 */
export const isOpenEnd = () => atEnd() && !state.node.result && (state.live || !branchOf(state.node));

/**
 * Take in a new state of the game on the board. If it is from `elsewhere`, a board at the end of a line stays there,
 * and the engine leaves the reply to the tab that made the move.
 * @param {StoredGame} stored
 */
export function takeIn(stored, { elsewhere = false } = {}) {
  const { game, node } = state;
  const [wasAtEnd, shapes, file] = [atEnd(), shapesOf(node), game.file];
  adopt(game, stored);
  if (file && file !== game.file && !game.isInBin) notify("library", `This game is now in ${game.file}.`);
  const kept = nodeAfter(game.root, movesTo(node));
  const wanted = elsewhere && wasAtEnd && kept === node ? endOf(node) : kept;
  if (wanted !== node && elsewhere) state.paused = state.mode !== "both";
  if (wanted !== node) show(wanted);
  else if (shapes !== shapesOf(node)) refresh();
  else update();
}

/**
 * Have the server change the game on the board, at a node.
 * @param {GameEdit} edit
 * @returns {Promise<MoveNode | null | undefined>} Where it points to, if anywhere. Undefined if it is refused.
 */
export async function change(edit, node = state.node) {
  const { game } = state;
  const saving = submit({ name: game.name, game: sentGame(game, node), edit });
  update();
  const answer = await saving;
  if ("error" in answer && !answer.overtaken) complain("edit", answer);
  if ("error" in answer || game !== state.game) return void update();
  takeIn(answer.game, { elsewhere: edit.kind === "play" && !answer.moves });
  return answer.moves && nodeAfter(game.root, answer.moves);
}

/**
 * Add moves at the board's position. A move that the game has already is only stepped through.
 * @param {Ply[]} plies @param {number} [skill] The engine's, if they are its reply.
 * @returns {Promise<MoveNode[]>} Their nodes; or none, if the board is to stay where it is now.
 */
async function add(plies, skill) {
  const { node } = state;
  if (leaving === node) return [];
  [leaving, shown.current] = [node, false];
  if (skill === undefined && state.mode !== "watch") state.paused = false;
  const moves = plies.map(({ notation }) => notation); // which has the parts of a move in the order of their entry
  const last = await change({ kind: "play", moves, skill, isReply: skill !== undefined });
  if (leaving === node) leaving = null;
  if (state.node !== node) return [];
  if (last) return lineTo(last).slice(-plies.length);
  state.paused ||= skill !== undefined; // or the engine would send the same reply again
  show(node);
  return [];
}

/** @param {Ply[]} plies */
export async function play(plies) {
  const last = (await add(plies)).at(-1);
  if (last) show(last, { live: true });
}

/** Play a series, and show it bit by bit so that the eye can follow it. @param {Ply[]} plies @param {number} [skill] */
export async function unfold(plies, skill) {
  const nodes = await add(plies, skill);
  const [start, pause] = [performance.now(), Math.min(SERIES_STEP_MS, LONGEST_SERIES_MS / nodes.length)];
  /** @param {number} done */
  const step = (done) => {
    // The clock says how many moves are due, as drawing takes time.
    const due = prefersStillness() ? Infinity : Math.max(done + 1, Math.floor((performance.now() - start) / pause));
    const [unfolding, node] = [due < nodes.length, nodes[Math.min(due, nodes.length) - 1]];
    show(nodeAfter(state.game.root, movesTo(node)), { live: true, unfolding });
    if (unfolding) unfoldTimer = setTimeout(step, Math.max(pause, SHORTEST_STEP_MS), due);
  };
  if (nodes.length) step(0);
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
