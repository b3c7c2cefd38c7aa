// The review's card: it has the engine judge each turn of the main line, and lists the mistakes.
import { update } from "../common/changes.js";
import { byId, enable, html, onClick, selectById, setChildren } from "../common/dom.js";
import { ask } from "../common/link.js";
import { counted, notationOf, numberWords, sentence, turnsOf } from "../common/words.js";
import { rememberNotes } from "../game/edits.js";
import { sentTree } from "../game/forms.js";
import { evaluationOf, faultOf, glyphsOf } from "../game/notes.js";
import { goTo } from "../game/playing.js";
import { edition, revise, spec, state } from "../game/state.js";
import { addLine, allNodes, lineFrom } from "../game/tree.js";
import { graph } from "./graph.js";

/** @type {{game: Game, isRunning: boolean, progress: string} | null} */
let job = null;
let listed = "";
/** @type {MoveNode | null} */
let drawnAt = null;

/** @template Note @param {Note[]} notes @param {Difference<Note>} difference */
const changed = (notes, { gone, added }) => [...added, ...notes.filter((note) => ![...gone, ...added].includes(note))];

/** @param {MoveNode[]} nodes By the ids that the server was given. @param {ReviewedTurn} news */
function takeIn(nodes, { notes, from, better }) {
  for (const { id, comments, nags } of notes) {
    Object.assign(nodes[id], { comments: changed(nodes[id].comments, comments), nags: changed(nodes[id].nags, nags) });
  }
  addLine(nodes[from], better).forEach((node, place) => {
    const evaluations = (better[place].comments ?? []).filter((text) => text.startsWith("[%eval"));
    if (!evaluationOf(node)) node.comments.push(...evaluations);
  });
}

async function review() {
  const { game } = state;
  const [nodes, line] = [allNodes(game.root), lineFrom(game.root)];
  const started = { game, isRunning: true, progress: "Reviewing…" };
  job = started;
  if (line.some(evaluationOf)) rememberNotes("the new evaluations", line);
  update();
  const answer = await ask("review", { tree: sentTree(game), time: Number(selectById("effort").value) }, (news) => {
    if (job !== started) return;
    takeIn(nodes, news);
    started.progress = `Turn ${news.done} of ${news.turns}…`;
    revise();
    update();
  });
  started.isRunning = false;
  started.progress = "error" in answer ? sentence(answer.error) : answer.cancelled ? "Stopped." : "";
  showReviewing();
}

const halt = () => ask("halt", { job: "review" });

/**
 * The turn that the engine preferred: the one that starts where this one does, and has the best evaluation.
 * @param {MoveNode[]} turn
 */
function betterTurn(turn) {
  const [{ side, parent }] = turn;
  /** @type {{moves: MoveNode[], worth: number}[]} */
  const judged = [];
  const waiting = (parent?.children ?? []).map((child) => [child]);
  for (const moves of waiting) {
    const last = moves[moves.length - 1];
    const { cp, mate } = (last !== turn.at(-1) && evaluationOf(last)) || {};
    const forWhite = mate === undefined ? cp : Number.MAX_SAFE_INTEGER / mate;
    if (forWhite !== undefined) judged.push({ moves, worth: side === "w" ? forWhite : -forWhite });
    waiting.push(...last.children.filter((child) => child.side === side).map((child) => [...moves, child]));
  }
  return judged.sort((a, b) => b.worth - a.worth).at(0)?.moves;
}

/** @param {MoveNode[]} turn */
function mistake(turn) {
  const [fault, better] = [faultOf(turn), betterTurn(turn)];
  const moves = turn.map((node) => notationOf(node) + glyphsOf(node)).join(" ");
  const played = `${numberWords(turn[0], spec().turn.own_numbers)} ${moves}`;
  return html(
    "li",
    {},
    html("button", { class: fault, title: fault, click: () => goTo(turn.at(-1)) }, played),
    better && html("button", { click: () => goTo(better.at(-1)) }, `Better: ${better.map(notationOf).join(" ")}`),
  );
}

export function showReviewing() {
  const { game, node } = state;
  if (job && job.game !== game) {
    if (job.isRunning) halt();
    job = null;
  }
  if (state.tool !== "reviewing") return;
  const turns = turnsOf(lineFrom(game.root));
  const faulty = turns.filter(faultOf);
  const isJudged = turns.length > 0 && turns.every((turn) => turn.some(evaluationOf));
  const summary = isJudged ? `${faulty.length ? counted(faulty.length, "turn") : "No turn"} to look at again.` : "";
  const words = job?.progress || summary;
  if (byId("progress").textContent !== words) byId("progress").textContent = words;
  byId("review").textContent = job?.isRunning ? "Stop" : "Review";
  enable("review", turns.length || job?.isRunning);
  if (listed !== edition() || drawnAt !== node) setChildren(byId("graph"), graph(turns));
  if (listed !== edition()) setChildren(byId("mistakes"), faulty.map(mistake));
  [listed, drawnAt] = [edition(), node];
}

export const watchReviewing = () => onClick("review", () => (job?.isRunning ? halt() : review()));
