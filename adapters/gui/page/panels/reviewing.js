// The review's card: it has the engine judge each turn of the main line, and lists the mistakes.
import { update } from "../common/changes.js";
import { byId, enable, html, onClick, selectById, setChildren } from "../common/dom.js";
import { ask } from "../common/link.js";
import { SIDES, counted, notationOf, numberWords, sentence, turnsOf } from "../common/words.js";
import { follow } from "../game/loading.js";
import { evaluationOf, faultOf, glyphsOf, isBookTurn } from "../game/notes.js";
import { goTo } from "../game/playing.js";
import { flush } from "../game/saving.js";
import { edition, spec, state } from "../game/state.js";
import { lineFrom } from "../game/tree.js";
import { graph } from "./graph.js";

/** @type {{game: Game, isRunning: boolean, progress: string} | null} */
let job = null;
let listed = "";
/** @type {MoveNode | null} */
let drawnAt = null;

/** The server writes it into the game, which then comes as any change does. */
async function review() {
  const started = { game: state.game, isRunning: true, progress: "Reviewing…" };
  job = started;
  update();
  await flush();
  const answer = await ask("review", { name: started.game.name, time: Number(selectById("effort").value) }, (news) => {
    started.progress = `Turn ${news.done} of ${news.turns}…`;
    showReviewing();
  });
  await follow();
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

/** @param {Side} side @param {MoveNode[][]} turns */
function rating(side, turns) {
  const accuracy = state.game.accuracy[side];
  const inBook = turns.filter((turn) => turn[0].side === side && turn.some(isBookTurn)).length;
  const words = [accuracy !== undefined && `${Math.round(accuracy)}% accuracy`, inBook && counted(inBook, "book turn")];
  return (
    words.some(Boolean) &&
    html(
      "p",
      {},
      html("b", {}, SIDES[side]),
      words.map((text) => text && html("span", {}, text)),
    )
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
  if (listed !== edition()) setChildren(byId("ratings"), rating("w", turns), rating("b", turns));
  [listed, drawnAt] = [edition(), node];
}

export const watchReviewing = () => onClick("review", () => (job?.isRunning ? halt() : review()));
