// Sends changes to the library, one at a time and in order. Each waits, also over a reload, until it is on the disk.
import { update } from "../common/changes.js";
import { ask } from "../common/link.js";
import { notify, withdraw } from "../common/notices.js";
import { recall, remember } from "../common/storage.js";
import { sentence } from "../common/words.js";

const KEY = "heterodox.unsaved";
const RETRY_MS = 1000;

/** @typedef {{request: ChangeRequest, resolve: (answer: Changed | Failure) => void}} Waiting */

/** @type {Waiting[]} The first is on its way. */
const outbox = (recall(KEY) ?? []).map((/** @type {ChangeRequest} */ request) => ({ request, resolve() {} }));
/** @type {Promise<void> | null} */
let sending = null;
let isStuck = false;
/** @type {((value: void) => void)[]} */
const toldWhenStuck = [];

export const isSaving = () => outbox.length > 0;
export const isUnsaved = () => isStuck;

const keepOutbox = () =>
  remember(
    KEY,
    outbox.map(({ request }) => request),
  );

async function sendAll() {
  while (outbox.length) {
    const answer = await ask("change", outbox[0].request);
    isStuck = "error" in answer && Boolean(answer.lost || answer.unsaved);
    if ("error" in answer && answer.unsaved) {
      const words = `Your last change isn’t saved yet. ${sentence(answer.error)}`;
      notify("saving", words, { trouble: true, lasting: true });
    }
    if (isStuck) {
      for (const tell of toldWhenStuck.splice(0)) tell();
      update();
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      continue;
    }
    withdraw("saving");
    const done = outbox.shift();
    keepOutbox();
    done?.resolve(answer);
  }
  toldWhenStuck.length = 0;
  sending = null;
}

/** It resolves when nothing waits any longer. */
export function flush() {
  if (outbox.length) sending ??= sendAll();
  return sending;
}

/** Like `flush`, for what only reads the library or makes room, and so must work while the disk is full. */
export function tryToFlush() {
  if (isStuck || !outbox.length) return null;
  return Promise.race([new Promise((resolve) => toldWhenStuck.push(resolve)), flush()]);
}

/** @param {ChangeRequest} request @returns {Promise<Changed | Failure>} */
export function submit(request) {
  const last = outbox.length > 1 ? outbox[outbox.length - 1].request.edit : undefined;
  const { edit } = request;
  if (last?.kind === "comment" && edit.kind === "comment" && last.burst === edit.burst) {
    outbox.pop()?.resolve({ error: "more was typed", overtaken: true });
    edit.typed = last.typed;
  }
  return new Promise((resolve) => {
    outbox.push({ request: { ...request, serial: crypto.randomUUID() }, resolve });
    keepOutbox();
    flush();
  });
}

addEventListener("beforeunload", (event) => isStuck && event.preventDefault());
