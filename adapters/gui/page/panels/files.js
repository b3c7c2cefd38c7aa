// Opens files that are chosen or dropped. A small one is shown for pasting, and any other goes into the library.
import { dialogById, inputById, onClick } from "../common/dom.js";
import { post } from "../common/link.js";
import { complain, notify, withdraw } from "../common/notices.js";
import { DEFAULT, LARGEST_FILE } from "../games.js";
import { openPaste, showAdded } from "./paste.js";

const chooser = inputById("chooser");

/** @param {File} file @param {boolean} isAlone @returns {Promise<Added | Failure | {text: string}>} */
async function send(file, isAlone) {
  if (file.size >= LARGEST_FILE) return { error: `a file must be smaller than ${LARGEST_FILE >> 20} MiB` };
  const answer = await post("file", file, { name: file.name });
  if (isAlone || !("text" in answer)) return answer;
  const collection = {
    text: answer.text,
    file: file.name,
    game: { variant: DEFAULT, settings: {}, start: "", moves: [] },
    language: "",
  };
  return post("collection", JSON.stringify(collection));
}

/** @param {File[]} files */
async function openFiles(files) {
  if (!files.length) return;
  for (const id of ["library", "pasting"]) dialogById(id).close();
  notify("files", "Opening…", { lasting: true });
  const sum = { file: "", added: 0, known: 0 };
  for (const file of files) {
    const answer = await send(file, files.length === 1);
    if ("error" in answer) complain(`file ${file.name}`, { error: `the file ${file.name}: ${answer.error}` });
    else if ("text" in answer) openPaste(answer.text, file.name);
    else [sum.file, sum.added, sum.known] = [answer.file, sum.added + answer.added, sum.known + answer.known];
  }
  withdraw("files");
  if (sum.added + sum.known) showAdded({ ...sum, file: files.length > 1 ? "" : sum.file });
}

export function watchFiles() {
  for (const id of ["open-file", "paste-file"]) onClick(id, () => chooser.click());
  chooser.addEventListener("change", () => {
    openFiles([...(chooser.files ?? [])]);
    chooser.value = "";
  });
  document.addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
  document.addEventListener("drop", (event) => {
    if (event.dataTransfer?.files.length) event.preventDefault();
    openFiles([...(event.dataTransfer?.files ?? [])]);
  });
}
