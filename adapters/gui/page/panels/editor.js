// The position editor. The game stays as it is until the position is taken.
import { piecePicture, showBoards } from "../board/board.js";
import { forgetPicked, watchPlacing } from "../board/placing.js";
import { update } from "../common/changes.js";
import { as, byId, enable, html, inputById, isDialogOpen, onClick, onSubmit, setChildren } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { ask } from "../common/link.js";
import { notify, withdraw } from "../common/notices.js";
import { sentence } from "../common/words.js";
import { create } from "../game/loading.js";
import { refresh, shown } from "../game/playing.js";
import { gameSoFar, state } from "../game/state.js";
import { GAMES } from "../games.js";
import { factField, factsIn, showFacts } from "./facts.js";
import { settingRows, settingsIn } from "./fields.js";

const [MOVE, ERASE] = ["Move", "Erase"];

const [facts, settings] = [as(byId("facts"), HTMLFormElement), byId("edited-settings")];
/** @type {(Edited & Drawing) | null} */
let edited = null;
/** @type {Editing[]} */
let earlier = [];
let [tool, refusal, waiting, isTypingPosition] = [MOVE, "", 0, false];
/** Each change needs the draft that the one before has left. */
let queue = Promise.resolve();

export const isEditorBusy = () => waiting > 0 || !edited;

/**
 * @param {(now: Editing) => Partial<Editing>} alter
 * @param {{places?: string[], journey?: string[], clear?: boolean, undoable?: boolean}} deed
 */
function change(alter = () => ({}), { undoable = true, ...deed } = {}) {
  const name = tool;
  waiting++;
  queue = queue.then(async () => {
    const [now, { flipped }] = [state.editing, state];
    const wanted = now && { ...now, ...alter(now) };
    const game = wanted && {
      variant: wanted.variant,
      settings: wanted.settings,
      start: wanted.start,
      moves: wanted.moves ?? [],
    };
    const answer = wanted && game && (await ask("edit", { game, draft: wanted.draft, flipped, tool: name, ...deed }));
    waiting--;
    if (now && answer && now === state.editing) {
      refusal = "error" in answer ? sentence(answer.error) : "";
      if (!("error" in answer)) {
        if (undoable && now.draft) earlier.push(now);
        edited = { ...answer, variant: now.variant, flipped };
        state.editing = { variant: now.variant, settings: answer.settings, start: "", moves: [], draft: answer.draft };
      }
    }
    update();
  });
  update();
}

export function redrawEditor() {
  if (state.editing && !facts.children.length) build(state.editing);
  if (state.editing) change(undefined, { undoable: false });
}

/** @param {string} name */
function pick(name) {
  tool = name;
  forgetPicked();
  redrawEditor();
}

/** @param {string} name @param {Element | null} picture */
function toolButton(name, picture) {
  const attributes = { "aria-label": name, title: name, class: !picture && "named", click: () => pick(name) };
  return html("button", attributes, picture ?? name);
}

/** @param {Editing} editing */
function build({ variant, settings: values }) {
  const { tools, facts: wanted } = GAMES[variant];
  const buttons = tools.map(({ name, piece }) => toolButton(name, piece && piecePicture(piece)));
  setChildren(byId("editor-hands"), toolButton(MOVE, icon("move")), toolButton(ERASE, icon("remove")));
  setChildren(byId("editor-tools"), buttons);
  setChildren(facts, wanted.map(factField));
  setChildren(settings, settingRows(GAMES[variant].settings, values));
}

function open() {
  // By its moves, since the position that ends a game may be no legal start.
  if (shown.current) edit({ ...gameSoFar(), draft: null });
}

/** @param {Editing} editing */
function edit(editing) {
  state.editing = editing;
  [edited, earlier, tool, refusal] = [null, [], MOVE, ""];
  withdraw("editor");
  build(editing);
  redrawEditor();
  byId("editor-hands").querySelector("button")?.focus({ preventScroll: true });
}

function close() {
  state.editing = null;
  refresh();
  byId("edit").focus({ preventScroll: true });
}

/** Call it while the editor is closed. Work that was left there can be taken up again. */
export function offerLeftDraft() {
  if (!edited || !earlier.length) return;
  const { variant, settings, draft } = edited;
  const offer = { label: "Edit it again", act: () => edit({ variant, settings, start: "", moves: [], draft }) };
  earlier = [];
  notify("editor", "The edited position was not used.", { offer });
}

const isPositionRefused = () => Boolean(refusal) && inputById("edited-position").value !== edited?.position;

async function take() {
  await queue;
  if (!state.editing || !edited || edited.problem || isPositionRefused()) return;
  earlier = [];
  const start = { variant: state.editing.variant, settings: edited.settings, start: edited.position };
  await create(start, { kind: "play", moves: [] }, "both");
  byId("moves").focus({ preventScroll: true });
}

function undo() {
  change(() => earlier.pop() ?? {}, { undoable: false });
}

/** If one of them is wrong, none is used, and they stay in the field to be mended. */
async function useTypedPlaces() {
  const field = inputById("places");
  const text = field.value;
  const names = text.split(/[\s,]+/).filter(Boolean);
  if (tool !== MOVE) change(undefined, { places: names });
  else if (names.length === 2) change(undefined, { journey: names });
  else refusal = "To move a piece, type two places. To put one down, pick it first.";
  await queue;
  if (!refusal && field.value.startsWith(text)) field.value = field.value.slice(text.length);
  update();
}

export function showEditor() {
  for (const button of document.querySelectorAll("#editor-hands button, #editor-tools button")) {
    button.setAttribute("aria-pressed", String(button.getAttribute("title") === tool));
  }
  inputById("places").placeholder =
    tool === MOVE ? "Or type two places" : tool === ERASE ? "Or type what goes" : "Or type where it goes";
  enable("editor-undo", earlier.length);
  enable("take", edited && !edited.problem);
  const problem = refusal || (edited?.problem && sentence(`not legal: ${edited.problem}`));
  const words = problem || (edited ? ["The position is legal.", ...edited.notes].join(" ") : "");
  if (byId("legality").textContent !== words) byId("legality").textContent = words;
  byId("legality").classList.toggle("wrong", Boolean(problem));
  if (!edited || waiting) return;
  showBoards(edited, { glides: false });
  showFacts(facts, edited.draft.facts);
  for (const select of settings.querySelectorAll("select")) select.value = String(edited.settings[select.name]);
  const field = inputById("edited-position");
  if (!refusal && !isTypingPosition) field.value = edited.position;
}

/** @param {KeyboardEvent} event */
function press(event) {
  const isUndo = event.key === "z" && (event.ctrlKey || event.metaKey) && !(event.target instanceof HTMLInputElement);
  if (state.editing && isUndo && !isDialogOpen()) undo();
}

export function watchEditor() {
  watchPlacing({
    tool: () => state.editing && edited && { edited, moves: tool === MOVE, erases: tool === ERASE },
    placed: (places) => change(undefined, places.length === 2 ? { journey: places } : { places }),
  });
  facts.addEventListener("input", () => {
    const typed = state.editing ? factsIn(facts, GAMES[state.editing.variant].facts) : {};
    change(({ draft }) => ({ draft: draft && { ...draft, facts: typed } }));
  });
  settings.addEventListener("change", () => {
    const chosen = settingsIn(settings);
    change(() => ({ settings: chosen }));
  });
  onSubmit("facts", () => {});
  onSubmit("placing", useTypedPlaces);
  byId("edited-position").addEventListener("input", () => (isTypingPosition = true));
  byId("edited-position").addEventListener("blur", () => (isTypingPosition = false));
  byId("edited-position").addEventListener("change", () => {
    isTypingPosition = false;
    const start = inputById("edited-position").value;
    change(() => ({ start, moves: [], draft: null }));
  });
  onClick("edit", open);
  onClick("clear", () => change(undefined, { clear: true }));
  onClick("usual", () => change(() => ({ start: "", moves: [], draft: null })));
  onClick("editor-flip", () => {
    state.flipped = !state.flipped;
    redrawEditor();
  });
  onClick("editor-undo", undo);
  onClick("leave", close);
  onClick("take", take);
  document.addEventListener("keydown", press);
}
