// The dialog for a new game. Nothing changes until it is confirmed.
import { update } from "../common/changes.js";
import { byId, dialogById, inputById, onClick, onSubmit, radios, selectById, setChildren } from "../common/dom.js";
import { freshGame } from "../game/forms.js";
import { load, loadRandomOpening, loadRandomStart } from "../game/loading.js";
import { state } from "../game/state.js";
import { GAMES } from "../games.js";
import { offerVariants, settingRows, settingsFor, settingsIn } from "./fields.js";
import { chosenMode } from "./setup.js";

const [dialog, variant, settings] = [dialogById("starting"), selectById("variant"), byId("settings")];

function describe() {
  const { card, shuffles } = GAMES[variant.value];
  const { goal, unfair_start: unfairStart } = card;
  byId("goal").textContent = goal;
  byId("start-meaning").textContent = unfairStart;
  const free = GAMES[variant.value].settings.filter(({ fixed }) => !fixed);
  setChildren(settings, settingRows(free, settingsFor(variant.value)));
  const first = shuffles ? "random" : unfairStart ? "opening" : "usual";
  byId("from-random").hidden = !shuffles;
  byId("starts").prepend(byId(`from-${first}`));
  radios("new-game", "start").value = first;
}

function showStrength() {
  byId("new-skill-shown").textContent = inputById("new-skill").value;
  inputById("new-skill").disabled = chosenMode("new-game") === "both";
}

export function openStarting() {
  offerVariants(variant);
  radios("new-game", "mode").value = state.mode;
  inputById("new-skill").valueAsNumber = state.skill;
  showStrength();
  describe();
  dialog.showModal();
}

async function start() {
  const [game, mode] = [freshGame(variant.value, settingsIn(settings)), chosenMode("new-game")];
  dialog.close();
  const skill = inputById("new-skill").valueAsNumber;
  const from = radios("new-game", "start").value;
  if (from === "opening") await loadRandomOpening(game, mode);
  else if (from === "random") await loadRandomStart(game, mode);
  else load(game, mode);
  state.skill = skill; // only now, so that the last game keeps its own
  update();
}

export function watchStarting() {
  variant.addEventListener("change", describe);
  for (const id of ["new", "choose"]) onClick(id, openStarting);
  byId("new-game").addEventListener("input", showStrength);
  onSubmit("new-game", start);
  for (const button of document.querySelectorAll("dialog .close")) {
    button.addEventListener("click", () => button.closest("dialog")?.close());
  }
}
