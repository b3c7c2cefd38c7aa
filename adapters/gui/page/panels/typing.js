// The field in which moves are typed, as a record writes them.
import { byId, inputById, onSubmit } from "../common/dom.js";
import { ask } from "../common/link.js";
import { SIDES, sentence } from "../common/words.js";
import { endTurn, enter, play, shown } from "../game/playing.js";
import { isThinking } from "../game/search.js";
import { moveSoFar, state } from "../game/state.js";

const field = inputById("typed");

/** @param {string} text */
function object(text) {
  byId("misprint").textContent = text;
  field.setAttribute("aria-invalid", String(Boolean(text)));
}

async function submit() {
  const [text, { node, entered }, { view }] = [field.value, state, shown];
  if (!text.trim()) return view?.complete && endTurn();
  if (view && (isThinking() || shown.unfolding))
    return object(`It is ${SIDES[view.side]}’s turn, and the engine plays it.`);
  const answer = await ask("typed", { ...moveSoFar(), text });
  if (node !== state.node || entered !== state.entered) return;
  if ("error" in answer) return object(sentence(answer.error));
  // Whatever has been typed meanwhile is the next move.
  if (field.value.startsWith(text)) field.value = field.value.slice(text.length);
  object("");
  if ("plies" in answer) play(answer.plies);
  else enter(answer.entered);
}

export function watchTyping() {
  onSubmit("typing", submit);
  for (const name of ["input", "blur"]) field.addEventListener(name, () => object(""));
}
