// Narrows the server's choices down to one as a person points at places. It knows shapes, and no rules.
import { samePlace } from "./board.js";

const REACH = 0.8; // how near the pointer must be to what it places, in squares
const ON_THE_BOARD = ["move", "cage", "insertion", "steps"];

/** @param {Gesture} gesture */
export const levelOf = ({ path }) => path[0]?.level ?? 0;

/** @param {Segment} segment @param {Point} point */
export function distanceTo({ x1, y1, x2, y2 }, point) {
  return Math.hypot(Math.max(x1 - point.x, 0, point.x - x2), Math.max(y1 - point.y, 0, point.y - y2));
}

/** The middle of what a choice builds or puts down. @param {Gesture} gesture */
export function middleOf({ segments, path }) {
  if (!segments.length) return { x: path[0].x + 0.5, y: path[0].y + 0.5 };
  /** @param {(segment: Segment) => number} value */
  const mean = (value) => segments.reduce((sum, segment) => sum + value(segment), 0) / segments.length / 2;
  return { x: mean((segment) => segment.x1 + segment.x2), y: mean((segment) => segment.y1 + segment.y2) };
}

/**
 * The placement nearest to a point. Of two that cross there, the one whose line is nearer wins.
 * @param {Gesture[]} placements @param {Place} point
 */
export function placementNear(placements, point) {
  const near = placements.flatMap((choice) => {
    const middle = middleOf(choice);
    const away = Math.hypot(middle.x - point.x, middle.y - point.y);
    const aside = choice.segments.map((segment) => distanceTo(segment, point));
    const cost = away + (2 * aside.reduce((sum, each) => sum + each, 0)) / (aside.length || 1);
    const isNear = levelOf(choice) === point.level && Math.min(away, ...aside) < REACH && away < 2 * REACH;
    return isNear ? { choice, cost } : [];
  });
  return near.sort((a, b) => a.cost - b.cost).at(0)?.choice;
}

/** Such a step is a side jump. @param {Place} from @param {Place} to */
const isAslant = (from, to) => from.x !== to.x && from.y !== to.y;
/** @param {Gesture} gesture */
const slants = ({ path }) => path.slice(1).filter((place, step) => isAslant(path[step], place)).length;

export class Entry {
  /** @type {string | undefined} The kind that is picked from the palette. */
  tool;
  /** @type {Gesture[]} The choices that go from one place to another. */
  journeys = [];
  /** @type {Gesture[]} */
  placements = [];
  /** A lone pawn needs no picking up. */
  automatic = false;
  /** @type {Place[]} The place that was picked, and the steps taken from it so far. */
  trail = [];

  /** @param {Gesture[]} choices @param {Gesture[]} barred Illegal placements, which can be pointed at all the same. */
  constructor(choices, barred = []) {
    this.choices = choices;
    this.barred = barred;
    this.tools = [...new Set(choices.map((choice) => choice.kind))].filter((kind) => !ON_THE_BOARD.includes(kind));
    this.insertions = choices.filter((choice) => choice.kind === "insertion");
    this.pickTool(this.tools[0]);
  }

  /** @param {string | undefined} tool */
  pickTool(tool) {
    const usable = this.choices.filter(({ kind }) => (tool ? kind === tool : kind !== "insertion"));
    const journeys = usable.filter((choice) => choice.path.length > 1);
    /** @param {Gesture} journey */
    const isLone = ({ kind, path }) => kind !== "move" && kind !== "cage" && samePlace(path[0], journeys[0].path[0]);
    this.tool = tool;
    this.journeys = journeys;
    this.placements = usable.filter((choice) => choice.path.length < 2);
    this.automatic = journeys.length > 0 && journeys.every(isLone);
    this.trail = this.automatic ? [journeys[0].path[0]] : [];
  }

  get here() {
    return this.trail[this.trail.length - 1];
  }

  get following() {
    if (!this.trail.length) return [];
    return this.journeys.filter((choice) => this.trail.every((place, step) => samePlace(choice.path[step], place)));
  }

  /** A journey that ends where the steps so far have led, though it goes another way. */
  get detour() {
    return this.trail.length > 1 ? this.journeys.find(({ path }) => samePlace(path.at(-1), this.here)) : undefined;
  }

  /** @param {Place | undefined} place */
  startingAt(place) {
    return this.journeys.filter((choice) => samePlace(choice.path[0], place));
  }

  /**
   * The choices that end on a place, the straightest first. Out and back is entered step by step, so a click on the
   * pawn is no move.
   * @param {Place} place
   */
  endingAt(place) {
    const ending = samePlace(place, this.here)
      ? []
      : this.following.filter(({ path }) => samePlace(path.at(-1), place));
    return ending.sort((a, b) => slants(a) - slants(b));
  }

  /**
   * Whether a click here is one step of several. If a journey ends here too, that is then the `detour`.
   * @param {Place} place
   */
  pausesAt(place) {
    const step = this.trail.length;
    return this.following.some(({ path }) => path.length > step + 1 && samePlace(path[step], place));
  }

  /** @param {Place} place */
  isTarget(place) {
    return this.pausesAt(place) || this.endingAt(place).length > 0;
  }
}
