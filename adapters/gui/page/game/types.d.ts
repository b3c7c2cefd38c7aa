// The game as the page holds it.

type Tags = Record<string, string>;
/** The side that the person plays, or neither. */
type Mode = Side | "both" | "watch";

interface Notes {
  nags: number[];
  comments: string[];
  /** Comments before a variation's first move. */
  before: string[];
  /** Variations that can't be played, as text. */
  unread: string[];
}

interface Ending {
  /** Of a game that ended with this move. */
  result?: Result;
  /** Those that are true only while the game ends here. */
  tags?: Tags;
}

/** A move, and the position after it. The root has no parent, and its `Ply` means nothing. */
interface MoveNode extends Ply, Notes, Ending {
  parent: MoveNode | null;
  /** The first goes on with this line, and the others begin variations. */
  children: MoveNode[];
}

/** A node in a list, where `parent` is a place in the same list. */
interface FlatNode extends Partial<Ply>, Partial<Notes>, Ending {
  parent?: number;
}

/** Names a node by how many moves lead to it, and where that line takes another child than the first. */
interface Path {
  depth: number;
  forks: [depth: number, child: number][];
}

/** A change to one node or to its children. Applying it gives the patch that reverses it. */
type Patch = { at: Path } & (
  | { kind: "notes"; notes: Notes }
  | { kind: "reorder"; from: number; to: number }
  | { kind: "remove"; place: number }
  | { kind: "insert"; place: number; siblings: number; nodes: FlatNode[] }
);

interface Change {
  label: string;
  patches: Patch[];
}

/** All that PGN doesn't hold of a game. */
interface Extras {
  undo: Change[];
  redo: Change[];
  /** How many of its first moves are a random opening. */
  opening: number;
}

interface Game extends GameStart, Extras {
  /** Its name among the recent games. */
  id: string;
  /** Of the version that this tab last saw there. */
  stamp: string;
  /** It grows with each change. */
  revision: number;
  tags: Tags;
  root: MoveNode;
}

type StoredGame = Omit<Game, "root"> & { nodes: FlatNode[] };

/** A position in the editor. */
interface Editing extends GameStart {
  draft: Draft | null;
}

interface State {
  game: Game;
  /** The position on the board. */
  node: MoveNode;
  /** The parts of a move that is not yet whole. */
  entered: string[];
  /** Where the steps of a part that is not yet whole have led. */
  steps: Place[];
  /** Whether the node was reached by playing, and not by looking around. */
  live: boolean;
  mode: Mode;
  skill: number;
  time: number;
  flipped: boolean;
  analysing: boolean;
  paused: boolean;
  /** The name of the study tool that is open. */
  tool: string;
  editing: Editing | null;
}

/** One of the recent games. Every release can read its first fields; `own` is for the release that wrote it. */
interface Kept {
  id: string;
  stamp: string;
  time: number;
  title: string;
  detail: string;
  pgn?: string;
  own?: {
    version: number;
    extras: Extras;
    at: Path;
    mode: Mode;
    /** The game itself, until the server has put it into PGN. */
    pending?: StoredGame;
  };
}
