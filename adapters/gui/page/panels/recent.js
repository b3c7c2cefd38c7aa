// The dialog of recent games.
import { byId, dialogById, download, enable, html, onClick, setChildren } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { printable, sentence } from "../common/words.js";
import { reopen } from "../game/loading.js";
import { forget, put, recentGames, settle } from "../game/recent.js";
import { state } from "../game/state.js";
import { PGN_TYPE } from "./downloads.js";

const dialog = dialogById("recent-games");
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
/** @type {Kept[]} */
const removed = [];

/** @param {Kept} kept */
function remove(kept) {
  removed.push(kept);
  forget(kept.id);
  list();
  byId("bring-back").focus();
}

function bringBack() {
  const kept = removed.pop();
  if (kept) put(kept);
  list();
}

/** @param {Kept} kept */
function entry(kept) {
  const isOnBoard = kept.id === state.game.id;
  const open = () => {
    dialog.close();
    if (!isOnBoard) reopen(kept.id);
  };
  const [title, detail] = [kept.title, kept.detail].map((text) => printable(String(text ?? "")));
  const time = html("small", {}, isOnBoard ? "on the board" : WHEN.format(Number(kept.time) || 0));
  const bin = { "aria-label": `Remove ${title}, ${detail}`, title: "Remove", disabled: isOnBoard && "" };
  return html(
    "li",
    {},
    html("button", { class: "kept", click: open }, html("b", {}, title), time, html("span", {}, detail)),
    html("button", { ...bin, click: () => remove(kept) }, icon("remove")),
  );
}

function list() {
  const games = recentGames();
  setChildren(byId("kept"), games.map(entry));
  byId("recent-note").textContent = games.length ? "" : "Each game that you play or paste will be kept here.";
  enable("download-all", games.length);
  enable("bring-back", removed.length);
}

async function downloadAll() {
  const texts = [];
  for (const kept of recentGames()) {
    const answer = await settle(kept);
    if ("error" in answer) byId("recent-note").textContent = sentence(`a game is left out: ${answer.error}`);
    else texts.push(answer.text);
  }
  if (texts.length) download("heterodox.pgn", PGN_TYPE, texts.join(""));
}

export function watchRecent() {
  onClick("recent", () => {
    list();
    dialog.showModal();
  });
  onClick("bring-back", bringBack);
  onClick("download-all", downloadAll);
}
