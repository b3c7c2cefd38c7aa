// The dialog for a pasted position or record. The server checks the text as it changes.
import { as, byId, dialogById, html, onClick, selectById, setChildren } from "../common/dom.js";
import { ask, post } from "../common/link.js";
import { capitalised, counted, sentence } from "../common/words.js";
import { freshGame, sentGame } from "../game/forms.js";
import { create } from "../game/loading.js";
import { lineFrom, newRoot, reshape } from "../game/tree.js";
import { GAMES, LANGUAGES } from "../games.js";
import { offerVariants, settingsFor } from "./fields.js";
import { openLibrary, playersOf } from "./library.js";

const TYPING_PAUSE_MS = 200;
/** @type {Pasted} */
const NOTHING = { problems: [], game: null, earlier: null, titles: [], more: false, readAs: "", fits: [] };

const [dialog, backdrop] = [dialogById("pasting"), byId("backdrop")];
const [text, button] = [as(byId("text"), HTMLTextAreaElement), as(byId("load"), HTMLButtonElement)];
const [variant, language, which] = ["paste-variant", "language", "paste-game"].map(selectById);
let [edits, isChosen, fileName] = [0, false, ""];
/** Of the text as it is, unless the buttons are disabled. */
let checked = NOTHING;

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

/** @param {string} name */
function readAs(name) {
  if (![...variant.options].some(({ value }) => value === name)) return;
  [variant.value, isChosen] = [name, true];
  check(0, true);
}

/** @param {Pasted} pasted */
function otherReadings({ fits, problems }) {
  const buttons = fits
    .filter((name) => Object.hasOwn(GAMES, name))
    .map((name) => html("button", { type: "button", click: () => readAs(name) }, `Read as ${GAMES[name].title}`));
  return (
    buttons.length > 0 && [html("span", {}, problems.length ? "It fits another game:" : "It also fits:"), ...buttons]
  );
}

/** @param {Listed & {behind: number}} earlier */
function earlierWords(earlier) {
  const name = [playersOf(earlier), earlier.event].filter(Boolean).join(", ") || "this game";
  return earlier.behind
    ? `The library has ${name} up to ${earlier.last}. This has ${counted(earlier.behind, "move")} more.`
    : `The library has ${name} with the same moves. Extending adds any comments, variations and result.`;
}

/** @param {PackedGame} game */
function lengthOf({ nodes }) {
  const root = newRoot();
  reshape(root, nodes);
  return lineFrom(root).length;
}

/** @param {Pasted | Failure} answer @param {boolean} reveal Whether to scroll to an error. */
function report(answer, reveal) {
  checked = "error" in answer ? NOTHING : answer;
  const { problems, game, earlier, titles, more } = checked;
  const [fatal, moves] = [problems.find((problem) => problem.fatal), game ? lengthOf(game) : 0];
  const summary = [
    "error" in answer && sentence(answer.error),
    game && !fatal && `${game.spec.title}: ${moves ? counted(moves, "move") : "a position"}.`,
    earlier && !fatal && earlierWords(earlier),
    more && `The first ${titles.length} games are offered one by one.`,
  ].map((words) => words && html("p", {}, words));
  setChildren(
    byId("problems"),
    summary,
    problems.toSorted((a, b) => Number(b.fatal) - Number(a.fatal)).map(problemButton),
  );
  setChildren(byId("fits"), otherReadings(checked));
  markLines(problems);
  if (fatal && reveal) scrollTo(fatal);
  offerGames(titles);
  if (!isChosen && checked.readAs) variant.value = checked.readAs;
  const isLater = Boolean(earlier && !fatal);
  button.disabled = !game || Boolean(fatal && !moves);
  button.textContent = !button.disabled && fatal ? "Load up to the error" : "Load";
  button.classList.toggle("primary", !(isLater && earlier?.isLikely));
  byId("extend").classList.toggle("primary", earlier?.isLikely);
  byId("extend").hidden = !isLater;
  byId("add-all").hidden = titles.length < 2 || Boolean(game && !moves && !Object.keys(game.tags).length);
}

const sentVariant = () => sentGame(freshGame(variant.value, settingsFor(variant.value)));

/** @param {number} pause @param {boolean} reveal */
async function check(pause, reveal) {
  const edit = ++edits;
  button.disabled = true;
  await new Promise((resolve) => setTimeout(resolve, pause));
  if (edit !== edits) return;
  if (!isChosen) offerVariants(variant);
  const request = { text: text.value, index: Math.max(0, which.selectedIndex), language: language.value, isChosen };
  const answer = text.value.trim() ? await ask("paste", { ...request, game: sentVariant() }) : NOTHING;
  if (edit === edits) report(answer, reveal);
}

/** Without a text, the last one is still there, unless all of it was loaded. @param {string} [pasted] */
export function openPaste(pasted, file = "") {
  const chosen = variant.value;
  offerVariants(variant);
  if (pasted || !text.value) {
    [language.value, text.value, isChosen, fileName] = ["", pasted ?? "", false, file];
    report(NOTHING, false);
  }
  if (isChosen) variant.value = chosen;
  if (!variant.value) [isChosen, variant.selectedIndex] = [false, 0];
  byId("paste-title").textContent = fileName || "Paste a position or a record";
  dialog.showModal();
  if (!pasted) text.select();
  check(0, true);
}

/** The engine must not play on in a game that was brought to be looked at. @param {string} [name] Of one to extend. */
function accept(name) {
  const { game, problems, titles } = checked;
  if (!game || button.disabled) return;
  dialog.close();
  if (titles.length < 2 && !problems.some(({ fatal }) => fatal)) text.value = "";
  create(game, { kind: "extend", pgn: game.pgn }, "both", name);
}

/** @param {Added} added */
export function showAdded({ file, added, known }) {
  const old = known ? ` ${counted(known, "game")} ${known === 1 ? "was" : "were"} there already.` : "";
  openLibrary(file, `${counted(added, "game")} went into the library.${old}`);
}

async function addAll() {
  const collection = { text: text.value, file: fileName || "pasted", game: sentVariant(), language: language.value };
  const answer = await post("collection", JSON.stringify(collection));
  if ("error" in answer) return byId("problems").prepend(html("p", {}, sentence(answer.error)));
  dialog.close();
  text.value = "";
  showAdded(answer);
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
  text.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey))
      byId(button.matches(".primary") ? "load" : "extend").click();
  });
  variant.addEventListener("change", () => (isChosen = true));
  for (const choice of [variant, language, which]) choice.addEventListener("change", () => check(0, true));
  onClick("paste", () => openPaste());
  onClick("load", () => accept());
  onClick("extend", () => accept(checked.earlier?.name));
  onClick("add-all", addAll);
}
