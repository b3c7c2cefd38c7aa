// The dialog of the library: its list, the search, and the bin.
import { byId, dialogById, enable, html, inputById, onClick, once, radios, updateChildren } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { addressOf, ask } from "../common/link.js";
import { SIDES, counted, resultFigures, sentence } from "../common/words.js";
import { reopen } from "../game/loading.js";
import { tryToFlush } from "../game/saving.js";
import { gameSoFar, state } from "../game/state.js";

const ROWS = 50;
const REFRESH_MS = 1000;

const [dialog, search, byPosition] = [dialogById("library"), inputById("search"), inputById("by-position")];
/** @type {string[]} */
const removed = [];
let [count, asked, timer, message, isEmptying] = [ROWS, 0, 0, "", false];

const inBin = () => radios("shelves", "shelf").value === "bin";

/** @param {"remove" | "restore"} kind @param {string} name */
async function move(kind, name) {
  const answer = await ask(kind, { name });
  message = "error" in answer ? sentence(answer.error) : "";
  if (kind === "remove" && !message) removed.push(name);
  await list();
  if (!dialog.contains(document.activeElement)) byId("bring-back").focus();
}

/** @param {Listed} game */
export const playersOf = ({ white, black }) => (white || black ? `${white || "?"} – ${black || "?"}` : "");

/** @param {Listed} game */
function entry(game) {
  const { name, title, event, date, result, last, turn, problem, file, ply } = game;
  const isOnBoard = name === state.game.name;
  const open = () => {
    dialog.close();
    if (!isOnBoard || ply !== null) reopen(name, ply);
  };
  const standing = result !== "*" ? resultFigures(result) : turn ? `${SIDES[turn]} to move` : "";
  const about = [title, event, date.replaceAll(".??", ""), isOnBoard && "on the board"].filter(Boolean);
  const heading = playersOf(game) || (problem ? file : about.shift()) || file;
  const [kind, verb] = inBin()
    ? /** @type {const} */ (["restore", "Restore"])
    : /** @type {const} */ (["remove", "Remove"]);
  const label = `${verb} ${[heading, last].filter(Boolean).join(", ")}`;
  return html(
    "li",
    { "data-name": name, "data-ply": ply },
    html(
      "button",
      { class: "kept", title: file, click: once(open) },
      html("b", {}, heading),
      html("em", { class: result === "*" && "going" }, standing),
      html("span", {}, about.join(" · ")),
      html("small", {}, last),
      problem && html("span", { class: "problem" }, sentence(problem)),
    ),
    html(
      "button",
      { "aria-label": label, title: verb, click: once(() => move(kind, name)) },
      icon(inBin() ? "revert" : "remove"),
    ),
  );
}

/** @param {Listing} listing */
function note({ total, unread }) {
  const isFiltered = search.value.trim() || byPosition.checked;
  const misfit = unread && byPosition.checked ? "No game fits so far." : "No game fits.";
  const none = isFiltered ? misfit : inBin() ? "The bin is empty." : "Each game that you play is kept here.";
  const reading = unread && `The moves of ${counted(unread, "game")} are still being read.`;
  return [message || (total ? `${counted(total, "game")}.` : none), reading].filter(Boolean).join(" ");
}

async function list(rescan = false) {
  const turn = ++asked;
  clearTimeout(timer);
  dialog.setAttribute("aria-busy", "true");
  await tryToFlush();
  const position = byPosition.checked ? gameSoFar() : null;
  const answer = await ask("list", { words: search.value, position, inBin: inBin(), count, rescan });
  if (turn !== asked) return;
  dialog.setAttribute("aria-busy", "false");
  if (dialog.open) timer = setTimeout(list, REFRESH_MS);
  updateChildren(byId("library-note"), "error" in answer ? message || sentence(answer.error) : note(answer));
  if ("error" in answer) return;
  const more = () => {
    count += ROWS;
    list();
  };
  const rest = answer.total > answer.games.length && html("li", {}, html("button", { click: once(more) }, "Show more"));
  updateChildren(byId("kept"), answer.games.map(entry), rest);
  updateChildren(byId("binned"), answer.binned ? `Bin (${answer.binned})` : "Bin");
  updateChildren(byId("folder"), answer.folder);
  updateChildren(byId("empty-bin"), isEmptying ? `Delete ${counted(answer.binned, "game")} for good` : "Empty the bin");
  enable("empty-bin", answer.binned);
  enable("bring-back", removed.length);
  for (const id of ["download-all", "open-file"]) byId(id).hidden = inBin();
  byId("empty-bin").hidden = !inBin();
}

function listAnew() {
  [count, message, isEmptying, byId("kept").scrollTop] = [ROWS, "", false, 0];
  list();
}

/** The first click only asks. */
async function emptyBin() {
  isEmptying = !isEmptying;
  const answer = isEmptying ? { done: true } : await ask("purge", {});
  message = "error" in answer ? sentence(answer.error) : "";
  if (!isEmptying) removed.length = 0;
  list();
}

export function openLibrary(words = "", news = "") {
  [search.value, byPosition.checked, radios("shelves", "shelf").value] = [words, false, "games"];
  [count, message, isEmptying] = [ROWS, news, false];
  byId("kept").replaceChildren();
  if (!dialog.open) dialog.showModal();
  list(true);
}

export function watchLibrary() {
  onClick("games", () => openLibrary());
  for (const control of [search, byPosition, byId("shelves")]) control.addEventListener("input", listAnew);
  onClick("bring-back", () => move("restore", removed.pop() ?? ""));
  onClick("download-all", () => html("a", { href: addressOf("library.pgn"), download: "heterodox.pgn" }).click());
  onClick("empty-bin", once(emptyBin));
}
