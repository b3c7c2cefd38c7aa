// Saves the game as PGN, and the position as SVG.
import { download } from "./dom.js";
import { ask } from "./link.js";
import { notify } from "./notices.js";
import { gameSoFar, playerName, state } from "./state.js";
import { sentence } from "./words.js";

const NO_NOTES = { nags: [], comments: [], variations: [] };

async function save(kind, type, request) {
  const answer = await ask(kind, request);
  if (answer.error) notify("download", sentence(answer.error), { trouble: true });
  else download(`${request.game.variant}.${kind}`, type, answer.text);
}

function today() {
  const now = new Date();
  return [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((n) => String(n).padStart(2, "0")).join(".");
}

export function downloadPgn() {
  const { plies, tags, comments, result } = state.game;
  save("pgn", "application/x-chess-pgn", {
    game: gameSoFar(state.game, plies.length),
    tags: { Date: today(), White: playerName("w") ?? "?", Black: playerName("b") ?? "?", ...tags },
    notes: plies.map((ply) => ply.notes ?? NO_NOTES),
    comments,
    result,
  });
}

export const downloadSvg = () => save("svg", "image/svg+xml", { game: gameSoFar(), flipped: state.flipped });
