// The field in which moves are typed, as a record writes them.
import { byId, inputById, onSubmit } from "../common/dom.js";
import { ask } from "../common/link.js";
import { SIDES, sentence } from "../common/words.js";
import { endTurn, enter, isOpenEnd, play, shown } from "../game/playing.js";
import { isPerson, moveSoFar, state } from "../game/state.js";

const field = inputById("typed");
let isSubmitting = false;

/** @param {string} text */
function object(text) {
  byId("misprint").textContent = text;
  field.setAttribute("aria-invalid", String(Boolean(text)));
}

/** What is typed ahead waits for the move before it. */
async function settled() {
  while (!shown.current && !shown.refusal) await new Promise(requestAnimationFrame);
}

async function submit() {
  if (isSubmitting) return;
  isSubmitting = true;
  await settled();
  isSubmitting = false;
  const [text, { node, entered }, { view }] = [field.value, state, shown];
  if (!text.trim()) return view?.complete && endTurn();
  if (view && (shown.unfolding || (!isPerson(view.side) && isOpenEnd() && !state.paused)))
    return object(`It is ${SIDES[view.side]}’s turn, and the engine plays it.`);
  const answer = await ask("typed", { ...moveSoFar(), text, oneTurn: state.mode !== "both" });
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
