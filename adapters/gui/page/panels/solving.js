// The solver's card: is there a win in the position on the board, and how does it go?
import { byId, html, inputById, onSubmit, selectById, updateChildren } from "../common/dom.js";
import { ask } from "../common/link.js";
import { complain } from "../common/notices.js";
import { capitalised, counted, notationOf, sentence } from "../common/words.js";
import { nameOf } from "../game/edits.js";
import { sentGame } from "../game/forms.js";
import { change, goTo } from "../game/playing.js";
import { FULL_SKILL } from "../game/search.js";
import { spec, state } from "../game/state.js";
import { contains } from "../game/tree.js";

const USUAL_TURNS = 3;

/**
 * The latest question, with what is known of its answer.
 * @typedef {{game: Game, node: MoveNode, turns: number, isRunning: boolean, verdict: string}} Question
 * @type {Question | null}
 */
let question = null;
let variant = "";

/** @param {Solution} solution */
function verdictWords({ verdict, summary, complete, unlisted }) {
  if (verdict === "unknown") return `Not known: ${summary}.`;
  if (verdict === "none") return `No win: ${summary}.`;
  const cut = !complete && "The search was cut short, so this may not be all that was asked for.";
  return [`${capitalised(summary)}.`, cut, unlisted && `${unlisted} more aren’t listed.`].filter(Boolean).join(" ");
}

/** Put the winning turn on the board, and then add the rest of the win. @param {Question} asked @param {Ply[]} plies */
async function playSolution({ game, node, turns }, plies) {
  state.paused = true; // the defence comes with the rest
  const won = await change({ kind: "play", moves: plies.map(({ move }) => move) }, node);
  goTo(won);
  if (!won || turns === 1 || won.result) return;
  const rest = await ask("finish", { game: sentGame(game, won), turns: turns - 1 });
  if ("error" in rest) return complain("solving", rest);
  if ("cancelled" in rest || !contains(state.game.root, won)) return;
  change({ kind: "play", moves: rest.plies.map(({ move }) => move), skill: FULL_SKILL }, won);
}

/** @param {Question} asked @param {Solution} solution */
function listSolutions(asked, { solutions }) {
  const buttons = solutions.map((plies) =>
    html("button", { click: () => playSolution(asked, plies) }, plies.map(notationOf).join(" ")),
  );
  updateChildren(byId("solutions"), buttons);
}

async function solve() {
  const { game, node } = state;
  const [turns, goal] = [inputById("turns").valueAsNumber, selectById("aim").value];
  const asked = { game, node, turns, isRunning: true, verdict: "Solving…" };
  question = asked;
  byId("solutions").replaceChildren();
  showSolving();
  let hasWin = false;
  const answer = await ask("solve", { game: sentGame(game, node), turns, goal }, (news) => {
    if (question !== asked) return;
    if (news.so_far) {
      hasWin = true;
      const sought = goal === "all" ? "all wins" : "a shorter win";
      asked.verdict = `${capitalised(news.so_far.summary)}. Looking for ${sought}…`;
      listSolutions(asked, news.so_far);
    } else if (news.ruled_out && !hasWin) {
      asked.verdict = `Solving… There is no win within ${counted(news.ruled_out, "turn")}.`;
    }
    showSolving();
  });
  if (question !== asked) return;
  asked.isRunning = false;
  if ("verdict" in answer) {
    asked.verdict = verdictWords(answer);
    listSolutions(asked, answer);
  } else {
    asked.verdict = "error" in answer ? sentence(answer.error) : "Not known: the search was stopped.";
  }
  showSolving();
}

const halt = () => ask("halt", { job: "solve" });

export function showSolving() {
  if (variant !== state.game.variant) {
    variant = state.game.variant;
    inputById("turns").valueAsNumber = spec().turn.kind === "series" ? 1 : USUAL_TURNS;
  }
  if (question && !contains(state.game.root, question.node)) {
    if (question.isRunning) halt();
    question = null;
    byId("solutions").replaceChildren();
  }
  const node = question?.node ?? state.node;
  const words =
    (node === state.node ? "" : `${node.parent ? "After" : "At"} ${nameOf(node)}: `) + (question?.verdict ?? "");
  if (byId("verdict").textContent !== words) byId("verdict").textContent = words;
  byId("solve").textContent = question?.isRunning ? "Stop" : "Solve";
}

export const watchSolving = () => onSubmit("question", () => (question?.isRunning ? halt() : solve()));
