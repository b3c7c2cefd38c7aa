// Narrows the server's choices down to one as a person points at places. It knows shapes, and no rules.
const REACH = 0.8; // how near the pointer must be to what it places, in squares
const ON_THE_BOARD = ["move", "cage", "insertion", "steps"];

export const samePlace = (a, b) => Boolean(a && b) && a.level === b.level && a.x === b.x && a.y === b.y;

export const levelOf = ({ path }) => path[0]?.level ?? 0;

function distanceTo({ x1, y1, x2, y2 }, point) {
  return Math.hypot(Math.max(x1 - point.x, 0, point.x - x2), Math.max(y1 - point.y, 0, point.y - y2));
}

/** The middle of what a choice builds or puts down. */
export function middleOf({ segments, path }) {
  if (!segments.length) return { x: path[0].x + 0.5, y: path[0].y + 0.5 };
  const mean = (value) => segments.reduce((sum, segment) => sum + value(segment), 0) / segments.length / 2;
  return { x: mean((segment) => segment.x1 + segment.x2), y: mean((segment) => segment.y1 + segment.y2) };
}

export class Entry {
  constructor(choices) {
    this.choices = choices;
    /** The kinds that are picked from the palette. */
    this.tools = [...new Set(choices.map((choice) => choice.kind))].filter((kind) => !ON_THE_BOARD.includes(kind));
    this.insertions = choices.filter((choice) => choice.kind === "insertion");
    this.pickTool(this.tools[0]);
  }

  pickTool(tool) {
    this.tool = tool;
    const usable = this.choices.filter(({ kind }) => (tool ? kind === tool : kind !== "insertion"));
    this.journeys = usable.filter((choice) => choice.path.length > 1);
    this.placements = usable.filter((choice) => choice.path.length < 2);
    /** A lone pawn needs no picking up. */
    const isLone = ({ kind, path }) =>
      kind !== "move" && kind !== "cage" && samePlace(path[0], this.journeys[0].path[0]);
    this.automatic = this.journeys.length > 0 && this.journeys.every(isLone);
    this.clear();
  }

  clear() {
    /** The place that was picked, and the steps taken from it so far. */
    this.trail = this.automatic ? [this.journeys[0].path[0]] : [];
  }

  startingAt(place) {
    return this.journeys.filter((choice) => samePlace(choice.path[0], place));
  }

  get following() {
    if (!this.trail.length) return [];
    return this.journeys.filter((choice) => this.trail.every((place, step) => samePlace(choice.path[step], place)));
  }

  /** The choices that end on a place. Out and back is entered step by step, so a click on the pawn is no move. */
  endingAt(place) {
    return samePlace(place, this.trail.at(-1))
      ? []
      : this.following.filter(({ path }) => samePlace(path.at(-1), place));
  }

  pausesAt(place) {
    const step = this.trail.length;
    return this.following.some(({ path }) => path.length > step + 1 && samePlace(path[step], place));
  }

  isTarget(place) {
    return this.pausesAt(place) || this.endingAt(place).length > 0;
  }

  /** The placement nearest to a point. Of two that cross there, the one whose line is nearer wins. */
  placementNear(point) {
    let [best, least] = [null, Infinity];
    for (const choice of this.placements.filter((each) => levelOf(each) === point.level)) {
      const middle = middleOf(choice);
      const away = Math.hypot(middle.x - point.x, middle.y - point.y);
      const aside = choice.segments.map((segment) => distanceTo(segment, point));
      const cost = away + (2 * aside.reduce((sum, each) => sum + each, 0)) / (aside.length || 1);
      if (cost < least && Math.min(away, ...aside) < REACH && away < 2 * REACH) [best, least] = [choice, cost];
    }
    return best;
  }
}
