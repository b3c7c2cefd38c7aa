// The dialog for a pasted position or record. The server checks the text as it changes.
import { as, byId, dialogById, html, onClick, selectById, setChildren } from "../common/dom.js";
import { ask } from "../common/link.js";
import { capitalised, counted, sentence } from "../common/words.js";
import { freshGame, sentGame, unpackGame } from "../game/forms.js";
import { load } from "../game/loading.js";
import { lineFrom } from "../game/tree.js";
import { GAMES, LANGUAGES } from "../games.js";
import { offerVariants, settingsFor } from "./fields.js";

const TYPING_PAUSE_MS = 200;
/** @type {Pasted} */
const NOTHING = { problems: [], game: null, titles: [], more: false };

const [dialog, backdrop] = [dialogById("pasting"), byId("backdrop")];
const [text, button] = [as(byId("text"), HTMLTextAreaElement), as(byId("load"), HTMLButtonElement)];
const [variant, language, which] = ["paste-variant", "language", "paste-game"].map(selectById);
let edits = 0;
/** @type {Game | null} */
let checked = null;

/** @param {Problem} problem */
const severity = (problem) => (problem.fatal ? "error" : "warning");

/**
 * Where a problem lies in its line: its word, if that is there just once, or else the whole line.
 * @param {string} line @param {string} word
 */
function span(line, word) {
  const start = word ? line.indexOf(word) : -1;
  return start >= 0 && start === line.lastIndexOf(word) ? [start, start + word.length] : [0, line.length];
}

/** @param {Problem[]} problems */
function markLines(problems) {
  const worst = new Map(problems.map((problem) => [problem.line, problem]));
  const lines = (problems.length ? text.value.split("\n") : []).map((line, place) => {
    const problem = worst.get(place + 1);
    if (!problem) return html("div", {}, line || " ");
    const [start, end] = span(line, problem.word);
    const marked = [line.slice(0, start), html("mark", {}, line.slice(start, end)), line.slice(end)];
    const attributes = { class: severity(problem), "data-line": place + 1 };
    return html("div", attributes, end - start < line.length ? marked : line || " ");
  });
  setChildren(backdrop, lines);
  backdrop.scrollTop = text.scrollTop;
}

/** @param {Problem} problem */
function scrollTo({ line }) {
  text.scrollTop = (backdrop.querySelectorAll("div")[line - 1]?.offsetTop ?? 0) - text.clientHeight / 2;
}

/** @param {Problem} problem */
function select(problem) {
  const lines = text.value.split("\n");
  const before = lines.slice(0, problem.line - 1).reduce((sum, line) => sum + line.length + 1, 0);
  const [start, end] = span(lines[problem.line - 1] ?? "", problem.word);
  text.focus();
  text.setSelectionRange(before + start, before + end);
  scrollTo(problem);
}

/** @param {Problem} problem */
function problemButton(problem) {
  const attributes = { type: "button", class: severity(problem), click: () => select(problem) };
  return html("button", attributes, `Line ${problem.line}: ${problem.message}`);
}

/** @param {string[]} titles */
function offerGames(titles) {
  const chosen = Math.max(0, Math.min(which.selectedIndex, titles.length - 1));
  const options = titles.map((title, place) => html("option", {}, `Game ${place + 1}: ${title}`));
  setChildren(which, options);
  [which.selectedIndex, which.hidden] = [chosen, titles.length < 2];
}

/** @param {Pasted | Failure} answer @param {boolean} reveal Whether to scroll to an error. */
function report(answer, reveal) {
  const { problems, game: packed, titles, more } = "error" in answer ? NOTHING : answer;
  const [game, fatal] = [packed && unpackGame(packed), problems.find((problem) => problem.fatal)];
  const moves = game ? lineFrom(game.root).length : 0;
  const summary = [
    "error" in answer && sentence(answer.error),
    game && !fatal && `${GAMES[game.variant].title}: ${moves ? counted(moves, "move") : "a position"}.`,
    more && `Only the first ${titles.length} games are offered.`,
  ].map((words) => words && html("p", {}, words));
  setChildren(
    byId("problems"),
    summary,
    problems.toSorted((a, b) => Number(b.fatal) - Number(a.fatal)).map(problemButton),
  );
  markLines(problems);
  if (fatal && reveal) scrollTo(fatal);
  offerGames(titles);
  checked = fatal && !moves ? null : game;
  button.disabled = !checked;
  button.textContent = checked && fatal ? "Load up to the error" : "Load";
}

/** @param {number} pause @param {boolean} reveal */
async function check(pause, reveal) {
  const edit = ++edits;
  button.disabled = true;
  await new Promise((resolve) => setTimeout(resolve, pause));
  if (edit !== edits) return;
  const game = sentGame(freshGame(variant.value, settingsFor(variant.value)));
  const request = { game, text: text.value, index: Math.max(0, which.selectedIndex), language: language.value };
  const answer = text.value.trim() ? await ask("paste", request) : NOTHING;
  if (edit === edits) report(answer, reveal);
}

/** Nothing stays of the last time. */
export function openPaste(pasted = "") {
  offerVariants(variant);
  [language.value, text.value] = ["", pasted];
  report(NOTHING, false);
  dialog.showModal();
  check(0, true);
}

function accept() {
  if (!checked || button.disabled) return;
  dialog.close();
  load(checked, "both"); // the engine must not play on in a game that was brought to be looked at
}

export function watchPaste() {
  language.append(...LANGUAGES.map((value) => html("option", { value }, capitalised(value))));
  text.addEventListener("input", (event) => {
    const isPasted = event instanceof InputEvent && event.inputType === "insertFromPaste";
    if (isPasted) which.selectedIndex = 0;
    markLines([]);
    check(isPasted ? 0 : TYPING_PAUSE_MS, isPasted);
  });
  text.addEventListener("scroll", () => (backdrop.scrollTop = text.scrollTop));
  text.addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && accept());
  for (const choice of [variant, language, which]) choice.addEventListener("change", () => check(0, true));
  onClick("paste", () => openPaste());
  onClick("load", accept);
}
