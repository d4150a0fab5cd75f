"""Beats the computer in a stored game, by HTTP."""

from veldheer import Board, Engine, Limit

_NODES = 3000
# The computer's play is not seeded, so once in a while it takes another game.
MOST_GAMES = 5


def beats_computer(http, created, *, takes_back=False):
    """A full-strength search of a few thousand nodes is far above the lowest levels."""
    [(side, token)] = created["tokens"].items()
    headers, path = {"Authorization": f"Bearer {token}"}, f"/api/games/{created['id']}"
    state, engine = created, Engine()

    def act(action, **body):
        body["version"] = state["version"]
        return http.post(f"{path}/{action}", json=body, headers=headers).raise_for_status().json()

    while not state["ending"]:
        if state["position"]["turn"] != side:
            state = http.get(path, params={"after": state["version"]}).json()
        elif takes_back and len(state["moves"]) >= 2:
            state, takes_back = act("takeback"), False
        else:
            board = Board(state["start_fen"], game=state["game"])
            for move in state["moves"]:
                board.push_uci(move)
            state = act("moves", move=engine.play(board, Limit(nodes=_NODES)).uci())
    return state["ending"]["winner"] == side
