// The choice of side, strength and time, which holds for the game on the board.
import { update } from "../common/changes.js";
import { byId, inputById, radios, selectById } from "../common/dom.js";
import { show } from "../game/playing.js";
import { state } from "../game/state.js";

const MEANINGS = {
  w: "You against the engine",
  b: "You against the engine",
  both: "Play a friend, or analyse",
  watch: "The engine plays itself",
};

/** @param {string} form */
export const chosenMode = (form) => /** @type {Mode} */ (radios(form, "mode").value);

export function showSetup() {
  radios("setup", "mode").value = state.mode;
  byId("mode-meaning").textContent = MEANINGS[state.mode];
  inputById("skill").value = byId("skill-shown").textContent = String(state.skill);
  if (selectById("time").value !== String(state.time)) selectById("time").value = String(state.time);
}

function changeMode() {
  const mode = chosenMode("setup");
  Object.assign(state, { mode, flipped: mode === "b" || (mode !== "w" && state.flipped), paused: false });
  show(state.node, { live: true });
}

export function watchSetup() {
  byId("mode").addEventListener("change", changeMode);
  byId("skill").addEventListener("input", () => {
    state.skill = Number(inputById("skill").value);
    update();
  });
  byId("time").addEventListener("change", () => {
    state.time = Number(selectById("time").value);
    update();
  });
}
