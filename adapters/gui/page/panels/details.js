// The line above the moves, and its two dialogs: the game's tags, and its result.
import { as, byId, dialogById, enable, html, inputById, onClick, onSubmit } from "../common/dom.js";
import { setChildren, updateChildren } from "../common/dom.js";
import { SIDES, printable, sentence } from "../common/words.js";
import { sentGame } from "../game/forms.js";
import { change, goTo, takeIn } from "../game/playing.js";
import { isSaving, isUnsaved, submit } from "../game/saving.js";
import { isPerson, state } from "../game/state.js";
import { endOf } from "../game/tree.js";
import { row } from "./fields.js";

const ROSTER = ["White", "Black", "Event", "Site", "Date", "Round"];
const UNKNOWN = ["?", "????.??.??"];
const LONGEST_TAG = 1000;

const [dialog, fields] = [dialogById("tagging"), byId("tags")];

/** Empty if it isn't known. @param {string} name */
export function tagValue(name) {
  const value = state.game.tags[name] ?? "";
  return UNKNOWN.includes(value) ? "" : value;
}

/** @param {string} name */
function tagField(name) {
  const placeholder = name === "Date" && "year.month.day";
  const field = html("input", { "data-tag": name, value: tagValue(name), placeholder, maxlength: LONGEST_TAG });
  field.defaultValue = field.value; // without the line breaks that a field drops
  return row(name, field);
}

function openTags() {
  const { tags, file } = state.game;
  setChildren(fields, [...new Set([...ROSTER, ...Object.keys(tags)])].map(tagField));
  inputById("tag-name").value = inputById("tag-value").value = byId("tags-note").textContent = "";
  byId("tags-file").textContent = file && `Kept in ${file}`;
  dialog.showModal();
}

/** Only what was changed is sent, so that another tab's changes stay. */
async function saveTags() {
  const edited = [...fields.querySelectorAll("input")].filter(({ value, defaultValue }) => value !== defaultValue);
  const [name, value] = [inputById("tag-name").value.trim(), inputById("tag-value").value];
  if (value && !name) return void (byId("tags-note").textContent = "The new tag needs a name.");
  const added = name ? { [name]: value } : {};
  const tags = { ...Object.fromEntries(edited.map((field) => [field.dataset.tag, field.value])), ...added };
  if (!Object.keys(tags).length) return dialog.close();
  const { game } = state;
  const answer = await submit({ name: game.name, game: sentGame(game), edit: { kind: "tags", tags } });
  if ("error" in answer) return void (byId("tags-note").textContent = sentence(answer.error));
  dialog.close();
  if (game === state.game) takeIn(answer.game);
}

/** @param {Result | "*"} result @param {string} termination */
async function conclude(result, termination) {
  dialogById("ending").close();
  const { root } = state.game;
  if ((await change({ kind: "result", result, termination }, root)) !== undefined) goTo(endOf(root));
}

function openEnding() {
  for (const side of /** @type {const} */ (["w", "b"])) byId(`resign-${side}`).hidden = !isPerson(side);
  byId("no-result").hidden = !endOf(state.game.root).result;
  dialogById("ending").showModal();
}

function savingWords() {
  const { file, isInBin } = state.game;
  if (isSaving()) return isUnsaved() ? "Not saved" : "Saving…";
  return isInBin ? "In the bin" : file ? "Saved" : "";
}

export function showDetails() {
  const names = [SIDES.w, SIDES.b].map(tagValue);
  const players = names.some(Boolean) && names.map((name) => name || "?").join(" – ");
  updateChildren(
    byId("heading"),
    printable([players, tagValue("Event")].filter(Boolean).join(" · ")) || "Name the players",
  );
  updateChildren(byId("saved"), savingWords());
  byId("saved").classList.toggle("wrong", isUnsaved() || state.game.isInBin);
  enable("conclude", state.game.root.children.length || state.game.file);
}

export function watchDetails() {
  onClick("details", openTags);
  onSubmit("tag-form", saveTags);
  onClick("conclude", openEnding);
  for (const button of dialogById("ending").querySelectorAll("[data-result]")) {
    const { result, termination = "" } = as(button, HTMLElement).dataset;
    button.addEventListener("click", () => conclude(/** @type {Result | "*"} */ (result), termination));
  }
}
