// The WebSocket to this tab's engine: requests and their answers. It keeps trying to connect.
import { notify, withdraw } from "./notices.js";

const LONGEST_MESSAGE = 1 << 20;
const RETRY_MS = 1000;
const NO_ENGINE_FREE = 1013;
const LOST = { error: "the server is out of reach", lost: true };

const waiting = new Map();
let socket = null;
let serial = 0;

/** Resolves to the answer. One that failed has an `error`, and `lost` too if the server is out of reach. */
export function ask(kind, request = {}, onLines = null) {
  const text = JSON.stringify({ ...request, ask: kind, id: ++serial });
  if (socket?.readyState !== WebSocket.OPEN) return Promise.resolve(LOST);
  if (new Blob([text]).size >= LONGEST_MESSAGE)
    return Promise.resolve({ error: "that is more than the limit of 1 MiB" });
  socket.send(text);
  return new Promise((resolve) => waiting.set(serial, { resolve, onLines }));
}

function receive(message, onReady) {
  if (message.ready) {
    withdraw("link");
    onReady();
  } else if (message.restarted) {
    notify("engine", `The engine ${message.restarted}, and was restarted. Your game is safe.`);
  } else if (message.lines) {
    waiting.get(message.id)?.onLines(message.lines);
  } else {
    waiting.get(message.id)?.resolve(message);
    waiting.delete(message.id);
  }
}

export function connect(onReady) {
  socket = new WebSocket(`ws://${location.host}/socket`);
  socket.onmessage = ({ data }) => receive(JSON.parse(data), onReady);
  socket.onclose = ({ code, reason }) => {
    for (const { resolve } of waiting.values()) resolve(LOST);
    waiting.clear();
    const lost = "The server is out of reach. Your game is kept, and goes on when “heterodox gui” runs again.";
    notify("link", code === NO_ENGINE_FREE ? reason : lost, { trouble: true, lasting: true });
    setTimeout(connect, RETRY_MS, onReady);
  };
}

// A browser may keep a page alive for its Back button, but the engine must not stay with it.
addEventListener("pagehide", () => socket?.close());
