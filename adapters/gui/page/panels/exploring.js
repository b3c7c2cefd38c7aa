// The explorer's card: the book's turns for the position on the board, and the results of the person's own games.
import { update } from "../common/changes.js";
import { byId, enable, html, onClick, setChildren, updateChildren } from "../common/dom.js";
import { ask } from "../common/link.js";
import { counted, notationOf, scoreWords, sentence } from "../common/words.js";
import { nameOf } from "../game/edits.js";
import { shown, unfold } from "../game/playing.js";
import { isThinking } from "../game/search.js";
import { edition, gameSoFar, state } from "../game/state.js";

const REFRESH_MS = 2000;

const list = byId("book");
/** @type {{game: Game, node: MoveNode, isRunning: boolean, words: string} | null} */
let thought = null;
/** @type {{node: MoveNode, edition: string} | null} What the list is of, or is about to be. */
let asked = null;
/** @type {MoveNode | null} */
let listed = null;
let source = "";

/** @param {Tally} results */
function resultsBar([games, ...counts]) {
  if (!games) return html("span");
  const [wins, draws, losses] = counts;
  const going = games - wins - draws - losses;
  const title = `Your games: White won ${wins}, drawn ${draws}, Black won ${losses}, unfinished ${going}`;
  const parts = Object.entries({ w: wins, drawn: draws, b: losses, going }).map(([name, count]) => {
    const part = html("i", { class: name, "data-share": count }, String(count));
    return count && part;
  });
  return html("span", { class: "results", title, role: "img", "aria-label": title }, parts);
}

/** @param {ExploredTurn} turn */
function turnButton({ plies, score, proved, results }) {
  /** The second half of a double click would play a turn of the next position. @param {MouseEvent} event */
  const click = ({ detail }) => detail < 2 && listed === state.node && shown.current && !isThinking() && unfold(plies);
  const words = !score ? "" : proved && score.mate === undefined ? "draw" : scoreWords(score);
  return html(
    "button",
    { click, "data-moves": plies.map(({ move }) => move).join(" ") },
    html("span", {}, plies.map(notationOf).join(" ")),
    html("b", {}, words, proved && html("small", {}, "proved")),
    resultsBar(results),
  );
}

/** @param {Explored} explored */
function sourceWords({ turns, results: [games], isOwn, unread, trouble }) {
  const book = turns.some(({ score }) => score) ? (isOwn ? "Your book" : "The shipped book") : "Not in the book";
  const rest = unread ? `, with ${unread} still being read` : "";
  return trouble ? sentence(trouble) : `${book} · ${games ? counted(games, "game") : "no game"} of yours${rest}`;
}

function askAgain() {
  asked = null;
  update();
}

async function explore() {
  const own = { node: state.node, edition: edition() };
  asked = own;
  const answer = await ask("explore", { game: gameSoFar() });
  if (asked !== own) return;
  if ("unread" in answer && answer.unread) setTimeout(() => asked === own && askAgain(), REFRESH_MS);
  if (listed !== own.node) list.scrollTop = 0;
  listed = own.node;
  source = "error" in answer ? sentence(answer.error) : sourceWords(answer);
  const focused = [...list.children].findIndex((button) => button === document.activeElement);
  setChildren(list, "error" in answer ? [] : answer.turns.map(turnButton));
  for (const part of list.querySelectorAll("i")) part.style.flexGrow = part.dataset.share ?? "";
  list.querySelectorAll("button")[Math.min(focused, list.children.length - 1)]?.focus({ preventScroll: true });
  update();
}

async function thinkDeeper() {
  const own = { game: state.game, node: state.node, isRunning: true, words: "Thinking…" };
  thought = own;
  askAgain();
  const answer = await ask("grow", { game: gameSoFar() }, ({ seconds }) => {
    own.words = `Thinking for ${seconds} s…`;
    askAgain();
  });
  own.isRunning = false;
  own.words = "error" in answer ? sentence(answer.error) : answer.isSettled ? "There is nothing more to find out." : "";
  askAgain();
}

const halt = () => ask("halt", { job: "grow" });

export function showExploring() {
  if (thought && thought.game !== state.game) {
    if (thought.isRunning) halt();
    thought = null;
  }
  if (state.tool !== "exploring") return void (asked = null);
  if (shown.current && !shown.unfolding && (asked?.node !== state.node || asked.edition !== edition())) explore();
  const isHere = thought?.node === state.node;
  const elsewhere = thought?.isRunning && `Thinking ${thought.node.parent ? "after" : "at"} ${nameOf(thought.node)}…`;
  updateChildren(byId("book-note"), (isHere ? thought?.words : elsewhere) || source);
  list.classList.toggle("stale", listed !== state.node);
  byId("deeper").textContent = thought?.isRunning ? "Stop" : "Think deeper";
  enable("deeper", thought?.isRunning || shown.view?.result === "*");
}

export const watchExploring = () => onClick("deeper", () => (thought?.isRunning ? halt() : thinkDeeper()));
