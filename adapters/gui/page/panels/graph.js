// The graph of White's chances along the main line.
import { svg } from "../common/dom.js";
import { scoreWords } from "../common/words.js";
import { nameOf } from "../game/edits.js";
import { evaluationOf, faultOf } from "../game/notes.js";
import { goTo } from "../game/playing.js";
import { state } from "../game/state.js";
import { whitesShare } from "./analysis.js";

const HEIGHT = 60;
const MARGIN = 4;

/** Nothing, if no turn has an evaluation. Its width is 100, and it is stretched to fit. @param {MoveNode[][]} turns */
export function graph(turns) {
  const step = 100 / (turns.length + 0.5);
  const points = turns.flatMap((turn, place) => {
    const node = turn[turn.length - 1];
    const score = evaluationOf(node);
    if (!score) return [];
    return {
      turn,
      node,
      score,
      x: step * (place + 1),
      y: HEIGHT - MARGIN - (HEIGHT - 2 * MARGIN) * whitesShare(score),
    };
  });
  if (!points.length) return null;
  const end = points[points.length - 1].x + step / 2;
  const area = `M0 ${HEIGHT}V${HEIGHT / 2}${points.map(({ x, y }) => `L${x} ${y}`).join("")}H${end}V${HEIGHT}z`;
  const strips = points.map(({ turn, node, score, x }) => {
    const attributes = { x: x - step / 2, width: step, height: HEIGHT, click: () => goTo(node) };
    const title = svg("title", {}, `${nameOf(node)}  ${scoreWords(score)}`);
    return svg("rect", { ...attributes, class: turn.includes(state.node) && "current" }, title);
  });
  // A dot is a round line end, since a circle would be stretched.
  const dots = points.map(
    ({ turn, x, y }) => faultOf(turn) && svg("path", { class: `dot ${faultOf(turn)}`, d: `M${x} ${y}h0` }),
  );
  return svg(
    "svg",
    {
      viewBox: `0 0 100 ${HEIGHT}`,
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": "White’s chances over the game",
    },
    svg("path", { class: "area", d: area }),
    svg("path", { class: "level", d: `M0 ${HEIGHT / 2}H100` }),
    strips,
    dots,
  );
}
