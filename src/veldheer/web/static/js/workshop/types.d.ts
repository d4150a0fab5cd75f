// The draft as veldheer/workshop/draft.py has it, and the keys of docs/definitions.md.

export type Side = "white" | "black";
export type Texts = Record<string, string>;
export type ZoneNames = string | string[];
export type Point = [number, number];

export interface Move {
  directions?: string | string[];
  distance?: number | string;
  over?: string;
  leap?: Point;
  offsets?: Point[];
  only?: string;
  from_zone?: ZoneNames;
  side?: Side;
}

export interface Mover {
  name: Texts;
  symbol?: string;
  look?: string;
  moves?: Move[];
}

export interface Figure extends Mover {
  arrows?: string[];
  shelters?: string[];
}

export interface Kind extends Mover {
  letter?: Texts;
  unlettered?: boolean;
  moves_as_figure?: boolean;
  promotion?: { zone: ZoneNames; to: string[]; optional?: boolean; on_leaving?: boolean };
  never_on?: ZoneNames;
  en_passant?: boolean;
  resets_clock?: boolean;
  value?: number;
}

export interface Table {
  id: string;
  revision?: number;
  name: Texts;
  summary?: Texts;
  credit?: Texts;
  sides?: Partial<Record<Side, { name: Texts; colour?: string }>>;
  board: { reconstruction?: boolean; chequered?: boolean };
  zones?: Record<string, Record<Side, string[]>>;
  figures?: Record<string, Figure>;
  pieces: Record<string, Kind>;
  castling?: { partner: string; from_any_file?: boolean } & Record<
    "short" | "long",
    { king: string; partner: string }
  >;
  rotation?: {
    half_on_reaching?: ZoneNames;
    blockable?: string[];
    release?: boolean;
    blocked_screen?: string;
  };
  reserve?: {
    return?: { piece: string; when_both_have: number; zone: ZoneNames; once?: boolean };
    put_back?: { by: string[]; on_reaching: ZoneNames; zone?: ZoneNames };
    give_back?: { at_capture: number; zone: ZoneNames };
    drop?: { zone?: ZoneNames; one_per_file?: string[]; never_mates?: string[] };
  };
  ending: {
    king?: string;
    win_by?: string;
    bare_king?: boolean;
    no_moves?: string;
    insufficient_material?: Record<
      string,
      { at_most?: number; on_one_colour?: boolean; unless_opponent_has?: string[] }
    >;
    fifty_moves?: boolean;
    repetition?: number;
    perpetual_check?: string;
    declaration?: {
      zone: ZoneNames;
      pieces?: number;
      points?: Record<Side, number>;
      worth?: Record<string, number>;
    };
  };
  shuffle?: { draws: { piece: string; count?: number; on?: string }[]; rest: string[] };
}

export interface Sheet {
  kind: "grid" | "lines";
  lattice: "squares" | "triangles in rows" | "triangles in columns";
  width: number;
  height: number;
  cells: Record<string, string>;
  links: [string, string][];
}

export interface Piece {
  letter: string;
  side: Side;
  facing: number;
}

export interface Draft {
  source: string;
  board: Sheet;
  start: {
    pieces: Record<string, Piece>;
    reserve: string;
    turn: Side;
    rights: string;
    rest: string;
  };
  table: Table;
}

/** The keys that lead to a value in the draft. */
export type Path = (string | number)[];

export interface Sketch {
  pieces: Record<string, string[]>;
  has_piece_sets: boolean;
  figures: Record<string, string>;
  figure_icons: Record<string, string>;
  refused: Record<string, string>;
  looks: Record<string, string>;
  signs: Record<string, string>;
  ground: string | null;
  targets: [offset: Point, way: string, moves: boolean, captures: boolean][][];
}

export interface Finding {
  severity: "error" | "warning";
  message: string;
  cells: string[];
  path: Path;
}

export interface Checked {
  text: string;
  origin: Point;
  findings: Finding[];
}

export interface Design {
  id: string;
  key: string;
  name: string;
  revision: number;
  text: string;
  is_mine: boolean;
}

/** What the browser and the server keep of a draft. */
export interface Kept {
  id: string;
  draft: Draft;
  /** The saved design that it continues, and the text that was saved. */
  design: { id: string; revision: number; text: string } | null;
  /** A save of which the answer has not come. */
  unanswered?: SaveRequest | null;
  /** In the browser where it was chosen. */
  hasPhoto?: boolean;
  isEdited: boolean;
  /** In milliseconds. It rises with each change, and names this version. */
  updated: number;
  /** The earlier versions that a browser took from the server on the way to this one. */
  ancestors?: number[];
}

export interface SaveRequest {
  text: string;
  design: { id: string; revision: number } | null;
  key: string;
}

/** The versions of a draft that the server said it has, and that it may have. */
export interface Receipt {
  confirmed: number | null;
  bases: number[];
}

export interface DraftEntry {
  id: string;
  updated: number;
  name: Texts;
  design: { id: string; revision: number } | null;
}

export interface Shelf {
  drafts: DraftEntry[];
  deleted: Record<string, number>;
  designs: Record<string, number>;
}

export interface Revision {
  revision: number;
  key: string;
  created: string;
  is_recovered: boolean;
}

export interface Vocabulary {
  compass: string[];
  relative: string[];
  groups: Record<string, string[]>;
  diagram_radius: number;
  figure_looks: Record<string, string>;
  arrows: string[];
  limits: Record<"files" | "ranks" | "cells" | "bytes" | "value" | "kinds" | "promotions", number>;
  colours: Record<"frame" | "label" | "print" | "wood" | "grid", string> &
    Record<"squares" | "paper", string[]>;
  names: Record<"arrows" | "compass" | "piece" | "turned" | "figure" | Side, Texts>;
  originals: import("./words.js").Original[];
  stock_names: Texts[];
  blank: Draft;
}

export interface Description {
  tag: string;
  props: Record<string, unknown>;
  children: (Description | string)[];
}
export type Content = Description | string | false | null | undefined | Content[];

/** Where the board is touched: the nearest place, and the spot in the drawing's units. */
export interface Touch {
  place: string;
  x: number;
  y: number;
  /** From the middle of the place. */
  dx: number;
  dy: number;
}

export interface Stroke {
  move?(touch: Touch): void;
  /** Without a touch, the stroke was broken off. */
  end?(touch: Touch | null): void;
}

export interface Panel {
  label: string;
  icon: string;
  view(): Content;
  /** What a press on the board starts. */
  stroke?(touch: Touch): Stroke;
  isSymmetric?: boolean;
  /** Whether the pieces fade, so that what lies under them shows. */
  fadesPieces?: boolean;
  overlay?(): Content;
  describe?(place: string): string;
  /** True if the key was used. */
  press?(place: string, key: string): boolean;
  focus?(): { part: "pieces" | "figures"; key: string } | null;
  /** Shows the part that a finding is about. */
  reveal?(path: Path): void;
}
