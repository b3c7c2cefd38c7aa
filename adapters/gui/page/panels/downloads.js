// Saves the game as PGN, and the board as SVG.
import { arrowsOnScreen, withArrows } from "../board/picture.js";
import { download, onClick } from "../common/dom.js";
import { ask } from "../common/link.js";
import { complain } from "../common/notices.js";
import { sentGame } from "../game/forms.js";
import { tryToFlush } from "../game/saving.js";
import { moveSoFar, state } from "../game/state.js";
import { GAMES } from "../games.js";

const PGN_TYPE = "application/x-chess-pgn";

async function downloadPgn() {
  const { game } = state;
  await tryToFlush();
  const answer = await ask("pgn", { name: game.name, game: sentGame(game) });
  if ("error" in answer) complain("download", answer);
  else download(`${GAMES[game.variant].name}.pgn`, PGN_TYPE, answer.text);
}

async function downloadSvg() {
  const [{ game, flipped }, arrows] = [state, arrowsOnScreen()];
  const answer = await ask("svg", { ...moveSoFar(), flipped });
  if ("error" in answer) complain("download", answer);
  else download(`${GAMES[game.variant].name}.svg`, "image/svg+xml", withArrows(answer.text, arrows));
}

export function watchDownloads() {
  onClick("pgn", downloadPgn);
  onClick("svg", downloadSvg);
}
