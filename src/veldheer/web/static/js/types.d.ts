// The page's names for the server's models. `npm run check` generates "#server" from OpenAPI.

import type * as server from "#server";

export type {
  Drawing,
  Link,
  OfferView as Offer,
  PositionView as Position,
  Presence,
  State,
  StepView as Step,
  Summary,
} from "#server";

export type Color = server.PositionView["turn"];
export type PieceSet = server.Drawing["piece_set"];
export type Tokens = Partial<server.NewState["tokens"]>;
export type Line = Pick<server.Line, "fen" | "moves">;
export type ServerMessage = server.Messages["from_socket"];
