// The server's models that all scripts speak of. `npm run check` generates "#server" from OpenAPI.

import type * as server from "#server";

declare global {
  type Color = server.PositionView["turn"];
  type Drawing = server.Drawing;
  type Line = Pick<server.Line, "fen" | "moves">;
  type Link = server.Link;
  type Offer = server.OfferView;
  type PieceSet = server.Drawing["piece_set"];
  type Position = server.PositionView;
  type Presence = server.Presence;
  type ServerMessage = server.Messages["from_socket"];
  type State = server.State;
  type Step = server.StepView;
  type Story = server.Story;
  type Stories = server.Hint["story"];
  type Summary = server.Summary;
  type Tokens = Partial<server.NewState["tokens"]>;
}
