"""Clocks, lag and downtime."""

import pytest

import veldheer
from veldheer.i18n import Message
from veldheer.play.storage.backend import StorageError


def test_the_clock_starts_when_both_have_moved_and_adds_the_increment(club):
    club.start(time_control=(60, 2))
    club.play("e2e4", "e7e5", after=30)
    club.play("g1f3", after=10)
    club.wait(5)
    assert club.seconds() == (52, 55)


def test_the_computer_is_charged_for_thinking_and_never_for_waiting(small_club):
    def computer_plays(move, thought):
        version = club.row.version
        act = lambda live: live.play(False, version, move, thought=thought)  # noqa: E731
        club.run(club.service.change(club.id, act))

    club = small_club
    club.start(level=1, time_control=(6, 1))
    club.play("e2e4")
    computer_plays("e7e5", 3)
    club.play("g1f3", after=2)
    club.wait(30)
    assert (club.seconds(), club.row.is_open) == ((5, 6), True)
    computer_plays("b8c6", 4)
    club.play("f1c4", after=1)
    assert club.seconds() == (5, 3)
    with pytest.raises(veldheer.VeldheerError, match="the game is over"):
        computer_plays("f8c5", 3)
    assert (club.seconds(), club.row.declaration) == ((5, 0), ("time", False))


def test_a_move_after_the_flag_fell_is_refused_and_the_loss_is_stored(club):
    club.start_clocks(time_control=(3, 0))
    club.play("e2e4")
    club.wait(2.5)
    club.time += 0.5
    assert club.row.declaration is None
    with pytest.raises(veldheer.VeldheerError, match="the game is over"):
        club.play("e7e5")
    club.restart()
    assert (club.live.game.result.score, len(club.live.stored.turns)) == ("1-0", 3)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "fen", "moves", "score"),
    [
        ("chess", "3qk3/8/8/8/8/8/8/1N2K3 w - - 0 1", "b1c3 e8f8 c3b1", "1/2-1/2"),
        ("chess", "4k3/p7/8/8/8/8/8/1N2K3 w - - 0 1", "b1c3 e8f8 c3b1", "1-0"),
        ("chess", "4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w - - 0 1", "e1e2 e8f8 e2e1", "1/2-1/2"),
        ("lines", "4k3e/9/9/9/9/9/4K4[] w - - 0 1", "e1e2 e7e6 e2e1", "1-0"),
    ],
)
def test_a_flag_draws_only_against_a_side_that_cannot_mate(small_club, game, fen, moves, score):
    small_club.start(veldheer.Board(fen, game=game), time_control=(6, 0))
    small_club.play(*moves.split())
    small_club.wait(7)
    assert small_club.live.game.result.score == score


def test_a_flag_falls_with_nobody_looking_and_stays_fallen(club):
    club.start_clocks(time_control=(6, 0), is_online=True)
    club.play("e2e4")
    club.wait(6.4)
    assert club.row.declaration is None
    club.wait(0.2)
    club.restart()
    assert club.row.declaration == ("time", False)


@pytest.mark.slow
@pytest.mark.parametrize("downtime", [0.3, 3600])
def test_the_time_that_the_server_was_down_is_charged_to_nobody(club, downtime):
    club.start_clocks(time_control=(60, 0))
    club.play("e2e4")
    club.wait(15)
    club.time += downtime
    club.restart()
    assert (club.seconds(), club.live.game.result) == ((60, 45), None)
    club.restart()
    club.play("e7e5", after=1)
    assert club.seconds() == (60, 44)


@pytest.mark.parametrize("jump", [3600, -3600])
def test_a_sleeping_computer_or_a_changed_date_costs_no_time(club, jump):
    club.start_clocks(time_control=(60, 0))
    club.play("e2e4")
    club.wait(4)
    club.time += jump
    club.wait(4)
    assert club.seconds() == (60, 54)


def test_clocks_run_on_while_any_server_is_up(club):
    club.start_clocks(time_control=(60, 0))
    club.play("e2e4")
    club.wait(10)
    sleeper, club.service = club.service, club.add_server()
    club.wait(10)
    club.service = sleeper
    assert club.seconds() == (60, 40)


def test_a_takeback_gives_the_time_back(small_club):
    small_club.start_clocks(time_control=(60, 0))
    small_club.play("e2e4")
    small_club.play("e7e5", after=20)
    small_club.act(False, lambda live, me: live.take_back(me, 4))
    assert (small_club.seconds(), small_club.live.board.turn) == ((60, 60), False)


@pytest.mark.parametrize(
    ("is_online", "thinking", "lag", "left"),
    [(True, 2, 0.2, 58.2), (True, 2, 9, 58.5), (True, 0.1, 0.4, 60), (False, 2, 0.2, 58)],
)
def test_lag_is_forgiven_within_bounds(small_club, is_online, thinking, lag, left):
    small_club.start_clocks(time_control=(60, 0), is_online=is_online)
    small_club.play("e2e4")
    small_club.play("e7e5", after=thinking, lag=lag)
    assert small_club.seconds() == (60, left)


def test_a_lag_that_is_claimed_every_turn_runs_out(small_club):
    small_club.start_clocks(time_control=(60, 0), is_online=True)
    small_club.play("e2e4")
    for file in "abcd":
        for black, white in (("7", "2"), ("6", "3")):
            small_club.play(f"{file}{black}{file}{int(black) - 1}", after=1, lag=9)
            small_club.play(f"{file}{white}{file}{int(white) + 1}")
    # Eight seconds used, less the reserve of two and a tenth for each later turn.
    assert small_club.seconds() == (60, 54.7)


@pytest.mark.parametrize(("lag", "result"), [(0.4, None), (0.1, ("time", False))])
def test_a_turn_made_just_in_time_counts_when_it_arrives(small_club, lag, result):
    small_club.start_clocks(time_control=(4, 0), is_online=True)
    small_club.play("e2e4")
    if result:
        with pytest.raises(veldheer.VeldheerError, match="the game is over"):
            small_club.play("e7e5", after=4.3, lag=lag)
    else:
        small_club.play("e7e5", after=4.3, lag=lag)
    assert (small_club.row.declaration, len(small_club.row.turns)) == (result, 3 if result else 4)


def test_a_write_that_stalls_lets_no_flag_fall(small_club, monkeypatch):
    club, storage = small_club, small_club.service.storage
    club.start_clocks(time_control=(4, 0))
    club.play("e2e4")
    beat = storage.beat

    async def stalled_beat(*arguments):
        club.time += 10
        monkeypatch.undo()
        return await beat(*arguments)

    monkeypatch.setattr(storage, "beat", stalled_beat)
    club.time += 1
    assert club.seconds() == club.seconds() == (4, 3)


def test_the_clocks_stand_still_while_turns_are_refused_although_beats_are_stored(
    small_club, monkeypatch
):
    async def refuse(*_, **__):
        raise StorageError(Message("the disk is full"))

    small_club.start_clocks(time_control=(60, 0))
    small_club.play("e2e4")
    monkeypatch.setattr(small_club.service.storage, "save", refuse)
    for _ in range(10):
        with pytest.raises(StorageError):
            small_club.play("e7e5")
        small_club.wait(1)
    monkeypatch.undo()
    small_club.play("e7e5")
    small_club.wait(0.5)
    small_club.wait(10)
    assert small_club.seconds() == (50, 60)
