// The dialog for a new game. Nothing changes until it is confirmed.
import { byId, dialogById, onClick, onSubmit, radios, selectById, setChildren } from "../common/dom.js";
import { freshGame } from "../game/forms.js";
import { load, loadRandomOpening } from "../game/loading.js";
import { state } from "../game/state.js";
import { GAMES } from "../games.js";
import { gameOptions, settingRows, settingsIn } from "./fields.js";
import { chosenMode } from "./setup.js";

const [dialog, variant, settings] = [dialogById("starting"), selectById("variant"), byId("settings")];

function describe() {
  const { goal, unfair_start: unfairStart } = GAMES[variant.value].card;
  byId("goal").textContent = goal;
  byId("start-meaning").textContent = unfairStart;
  setChildren(settings, settingRows(variant.value, state.game.settings));
  byId("starts").prepend(byId(unfairStart ? "from-opening" : "from-usual"));
  radios("new-game", "start").value = unfairStart ? "opening" : "usual";
}

function open() {
  variant.value = state.game.variant;
  radios("new-game", "mode").value = state.mode;
  describe();
  dialog.showModal();
}

function start() {
  const [game, mode] = [freshGame(variant.value, settingsIn(settings)), chosenMode("new-game")];
  dialog.close();
  if (radios("new-game", "start").value === "opening") loadRandomOpening(game, mode);
  else load(game, mode);
}

export function watchStarting() {
  variant.append(...gameOptions());
  variant.addEventListener("change", describe);
  for (const id of ["new", "choose"]) onClick(id, open);
  onSubmit("new-game", start);
  for (const button of document.querySelectorAll("dialog .close")) {
    button.addEventListener("click", () => button.closest("dialog")?.close());
  }
}
