// What the server sends, as `/openapi.json` describes it, and the shapes that the page draws with.

export interface Cell {
  figure?: string;
  text?: string;
  owner?: number;
  label?: string;
  marked?: boolean;
  gap?: boolean;
  card?: Card;
  beneath?: number[];
  count?: number;
}

export interface Card {
  rank: string;
  symbol: string;
  name: string;
  tint: string;
}

export interface Zone {
  kind: string;
  first: number;
  count: number;
  title?: string;
  owner?: number;
  marked?: boolean;
  links?: number[][];
  grid?: Pick<Board, "surface" | "columns" | "rows" | "column_labels" | "row_labels">;
}

export interface Layout {
  width: number;
  height: number;
  places: number[][];
  frames: { body: number[]; title: string[]; title_places: number[][] }[];
}

export interface Board {
  surface: string;
  columns: number;
  rows: number;
  cells: Cell[];
  column_labels: string[];
  row_labels: string[];
  notes: string[];
  clicks: number[][];
  written?: string[];
  choices?: Choice[];
  must_capture?: boolean;
  upside_down?: boolean;
  ending?: string[];
  last: number[];
  sealed?: number[];
  zones?: Zone[];
  layouts?: Layout[];
  /** The page's own: the seat whose plate is below the board. */
  nearest?: number;
}

export interface Choice {
  at: number;
  text: string;
  cell?: Cell;
}

export interface Seat {
  side: string;
  tint: string;
  name: string | null;
  bot: boolean;
  left?: string;
}

export interface Clock {
  initial_ms: number;
  increment_ms: number;
}

export interface Ending {
  reason: string;
  winner: number | null;
  loser: number | null;
  returns: number[];
}

export interface Count {
  groups: { names: string[]; cells: number[]; dead: boolean }[];
  dead: string[];
  overruled: boolean;
  proposal: { seats: number[]; dead: string[] | null } | null;
}

export interface ChatLine {
  seat: number;
  text: string;
}

export interface Match {
  id: string;
  game: string;
  rules_changed: { unplayed: string[] } | null;
  seq: number;
  phase: string;
  ply: number;
  to_move: number | "chance" | null;
  due: number[];
  hash: string;
  legal: string[];
  moves: string[];
  notation?: string[];
  movers: (number | null)[];
  secrets: boolean;
  seen_by: number | null;
  observations: (string | null)[];
  clock: Clock | null;
  clocks_ms: number[] | null;
  running?: number[];
  opening?: boolean;
  grace_ms?: number;
  draw_offers: number[];
  declined?: { seat: number; withdrawn: boolean };
  reason: string | null;
  result: Ending | null;
  count: Count | null;
  board: Board;
  seats: Seat[];
  you: number[];
  host: number | null;
  rated: boolean;
  private: boolean;
  undos: number;
  rematch_offers: number[];
  rematch: string | null;
  chat: ChatLine[];
  presence: { seats: number[]; spectators: number };
  /** The page's own: when `clocks_ms` arrived, by `performance.now()`. */
  received: number;
  /** Also its own: the requests that have waited long for an answer. */
  unsent?: { type: string; move?: string; text?: string }[];
}

export interface Summary {
  id: string;
  game: string;
  phase: string;
  seats: Seat[];
  clock: Clock | null;
}

export interface OwnMatch extends Summary {
  you: number[];
  due: number[];
  result: Ending | null;
  rematch_offers: number[];
  played_ms: number;
  rating: { before: number; after: number } | null;
}

export interface Rating {
  game: string;
  rating: number;
  deviation: number;
  games: number;
}

export interface Profile {
  matches: OwnMatch[];
  more: boolean;
  ratings: Rating[];
}

export interface GameTitle {
  name: string;
  description: string;
  seats: number;
  secrets: boolean;
}

export interface MatchRules {
  rules: string | null;
  formats: string[];
}

export interface GameCard {
  name: string;
  description: string;
  rules: string | null;
  seats: Seat[];
  parameters: { key: string; default: string | null; allowed: string }[];
  players: string[];
  formats: string[];
  preview: Board;
}

export interface Analysis {
  ply: number;
  best: string;
  line: string[];
  shown: Suggestion;
  score: string;
  advantage: number | null;
  proven: boolean;
  depth: number;
  nodes: number;
}

export interface Suggestion {
  line: string[];
  cells: number[];
  score: string;
}

/** A move of a review. */
export interface Finding {
  ply: number;
  worth: number | null;
  fault: string | null;
  played: Suggestion;
  better: Suggestion | null;
}

/** A move that is drawn on the board. Its kind gives its colour. */
export interface Pointer {
  cells: number[];
  kind: "hint" | "played" | "better";
}

/** A rectangle by its centre. A usual cell is 100 units across. */
export interface Box {
  x: number;
  y: number;
  w: number;
  h: number;
}

/** How one board is laid out and painted. A place is a group of cells that are clicked as one. */
export interface Scene {
  frame: Box;
  boxes: Box[];
  /** What lies behind the pieces, and what lies in front of them. */
  ground: SVGElement[];
  cover?: SVGElement[];
  /** The place of a cell, named by one of its cells; -1 for none. By default, the cell itself. */
  place?: (cell: number) => number;
  /** Where a place is clicked. By default, its cell's box. */
  area?: (place: number) => Box;
  /** Draws a cell in the surface's own way: null for nothing, undefined for the usual figure. */
  figure?: (cell: Cell, index: number, tint: string) => SVGElement | null | undefined;
  /** A line round a cell, with these classes; undefined for the usual one. */
  outline?: (cell: number, kind: string) => SVGElement | undefined;
  /** False for a cell whose mark, and part in the last move, the scene shows by itself. */
  highlights?: (cell: number) => boolean;
  /** How the last move is picked out. */
  trace?: "square" | "spot";
}
