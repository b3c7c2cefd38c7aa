// The WebSocket to this tab's engine: requests and their answers. It keeps trying to connect.
import { notify, withdraw } from "./notices.js";

const LONGEST_MESSAGE = 1 << 20;
const RETRY_MS = 1000;
const NO_ENGINE_FREE = 1013;
/** @type {Failure} */
const LOST = { error: "the server is out of reach", lost: true };

/** @type {Map<number, {resolve: (answer: any) => void, onNews?: (news: any) => void}>} */
const waiting = new Map();
/** @type {WebSocket | null} */
let socket = null;
let serial = 0;

/**
 * @template {keyof Requests} Kind
 * @param {Kind} kind @param {Requests[Kind][0]} request @param {(news: Requests[Kind][2]) => void} [onNews]
 * @returns {Promise<Requests[Kind][1] | Failure>}
 */
export async function ask(kind, request, onNews) {
  const id = ++serial;
  const text = JSON.stringify({ ...request, ask: kind, id });
  if (socket?.readyState !== WebSocket.OPEN) return LOST;
  if (new Blob([text]).size >= LONGEST_MESSAGE) return { error: "that is more than the limit of 1 MiB" };
  socket.send(text);
  return new Promise((resolve) => waiting.set(id, { resolve, onNews }));
}

/** Each of the server's paths begins with its secret, as this script's does. @param {string} path */
export const addressOf = (path) => new URL(`../${path}`, import.meta.url).href;

/**
 * For what may be larger than a message.
 * @template {keyof Posts} Kind
 * @param {Kind} kind @param {string | Blob} body @param {Record<string, string>} query
 * @returns {Promise<Posts[Kind] | Failure>}
 */
export async function post(kind, body, query = {}) {
  try {
    const response = await fetch(`${addressOf(kind)}?${new URLSearchParams(query)}`, { method: "POST", body });
    return response.ok ? await response.json() : { error: await response.text() };
  } catch {
    return body instanceof Blob && socket?.readyState === WebSocket.OPEN ? { error: "it can't be read" } : LOST;
  }
}

/** @typedef {{onReady: () => void, onChanged: (news: Opened & {name: string}) => void}} Listener */

/** @param {Record<string, any>} message @param {Listener} listener */
function receive(message, { onReady, onChanged }) {
  const news = message.lines ?? message.news;
  if (message.ready) {
    withdraw("link");
    onReady();
  } else if (message.changed) {
    onChanged(message.changed);
  } else if (message.restarted) {
    notify("engine", `The engine ${message.restarted}, and was restarted. Your game is safe.`);
  } else if (news) {
    waiting.get(message.id)?.onNews?.(news);
  } else {
    waiting.get(message.id)?.resolve(message);
    waiting.delete(message.id);
  }
}

/** @param {Listener} listener */
export function connect(listener) {
  socket = new WebSocket(addressOf("socket").replace("http", "ws"));
  socket.onmessage = ({ data }) => receive(JSON.parse(data), listener);
  socket.onclose = ({ code, reason }) => {
    for (const { resolve } of waiting.values()) resolve(LOST);
    waiting.clear();
    const lost = "The server is out of reach. This tab goes on when “heterodox gui” runs on this port again.";
    notify("link", code === NO_ENGINE_FREE ? reason : lost, { trouble: true, lasting: true });
    setTimeout(connect, RETRY_MS, listener);
  };
}

// A browser may keep a page alive for its Back button, but the engine must not stay with it.
addEventListener("pagehide", () => socket?.close());
