// What the server sends; web/schemas/responses.py says the same for Python.

export type Color = "white" | "black";
export type PieceSet = "symbols" | "moves";
export type Tokens = Partial<Record<Color, string>>;

export interface Step {
  text: string;
  action: "move" | "rotate" | "release" | "place" | "give" | "declare" | "end";
  from: string | null;
  cell: string | null;
  /** A second cell that means the same move, for castling. */
  also: string | null;
  /** The piece as it then stands. */
  symbol: string | null;
  facing: number | null;
  ends_turn: boolean;
  captures: boolean;
  exposes_king: boolean;
}

export interface Ending {
  text: string;
  winner: Color | null;
  result: string;
}

export interface Position {
  turn: Color;
  /** Null in mid-turn. */
  fen: string | null;
  sfen: string | null;
  pieces: Record<string, string>;
  reserves: Record<Color, string[]>;
  waiting: Record<Color, string | null>;
  check: string | null;
  /** The pending steps, or else those of the last turn. */
  last: Step[];
  pending: string[];
  steps: Step[];
  prompt: string | null;
  ending: Ending | null;
  last_san: string | null;
  last_turn: string | null;
  spoken: string | null;
}

/** A start, and the turns played from it. */
export interface Line {
  fen: string | null;
  moves: string[];
}

export interface PieceView {
  svg: string;
  name: string;
  color: Color;
  letter: string;
  is_king: boolean;
  can_be_in_hand: boolean;
  facing: number | null;
}

export interface Drawing {
  name: string;
  start_fen: string;
  width: number;
  height: number;
  is_grid: boolean;
  cells: Record<string, { x: number; y: number; label: string }>;
  ground: string;
  printing: string;
  pieces: Record<string, PieceView>;
  piece_set: PieceSet;
  /** Those that differ in this game. */
  piece_sets: PieceSet[];
  marks: { origin: string; arrival: string; check: string };
  sides: Record<Color, string>;
  has_reserve: boolean;
  /** A reserve is then a hand, whose pieces can be placed instead of a move. */
  has_drops: boolean;
  has_sfen: boolean;
  has_draw_claims: boolean;
  /** Resigning or a flag is a draw if the opponent cannot mate. */
  draws_if_unwinnable: boolean;
  has_check: boolean;
  has_king: boolean;
  rotates: boolean;
}

export interface Offer {
  kind: "draw" | "takeback" | "rematch";
  by: Color;
  is_declined: boolean;
}

export interface State {
  id: string;
  game: string;
  rules: string;
  version: number;
  event: number;
  start_fen: string;
  fen: string;
  moves: string[];
  result: string;
  title: string;
  sans: string[];
  first_ply: number;
  position: Position;
  ending: Ending | null;
  seats: Record<
    Color,
    { computer: boolean; level: number | null; name: string; is_empty: boolean }
  >;
  clock: {
    white_ms: number;
    black_ms: number;
    increment_ms: number;
    running: Color | null;
  } | null;
  is_online: boolean;
  open_seat: Color | null;
  offer: Offer | null;
  /** The id of the game that followed. */
  rematch: string | null;
  /** It ended in a way that cannot be taken back. */
  is_final: boolean;
  /** It ended before both sides had moved, without a result. */
  is_aborted: boolean;
  can_abort: boolean;
  can_claim_draw: boolean;
  /** What is unusual about an open invitation. */
  terms: string[];
  tournament: boolean;
}

export interface Summary {
  id: string;
  game: string;
  title: string;
  result: string;
  ending_text: string | null;
  turns: number;
  updated: string | null;
  players: string;
  picture: string | null;
  is_damaged: boolean;
  is_online: boolean;
  /** It has no opponent yet. */
  is_waiting: boolean;
  is_your_turn: boolean;
}

export interface Link {
  url: string;
  /** SVG markup. */
  qr: string;
  /** The server listens on its own computer only. */
  is_local: boolean;
}

export interface Presence {
  white: boolean;
  black: boolean;
  spectators: number;
}

export type ServerMessage =
  | { type: "state"; state: State }
  | { type: "done"; ref: number; event: number }
  | { type: "refused"; ref: number | null; status: number; detail: string }
  | ({ type: "presence" } & Presence)
  | { type: "ping"; number: number };
