"""A hash of what a definition means for play, whatever its names, looks and spelling.

Weights files hold these hashes, so a game's hash must never change. It is taken of facts that are
named here, and a fact that is false, zero or empty is left out. So state a new rule as a fact that
is false in every game that lacks the rule.
"""

import hashlib
import json
from typing import NamedTuple

from veldheer.rules.definition import Definition
from veldheer.rules.geometry import BLACK, WHITE
from veldheer.rules.parts import BLOCKED_SERVES
from veldheer.rules.pieces import Kind, State


class Meaning(NamedTuple):
    digest: str
    # By kind: its place in an order that does not depend on the order in the file.
    places: tuple[int, ...]


def meaning_of(definition: Definition) -> Meaning:
    own = [short_hash(_piece(definition, kind)) for kind in definition.kinds]
    kinds = sorted(definition.kinds, key=lambda kind: (own[kind.number], kind.letter))
    places = tuple(map(kinds.index, definition.kinds))
    facts = _facts(
        points=definition.geometry.points,
        rays=definition.geometry.rays,
        pieces=[[own[kind.number], _relations(definition, kind, places)] for kind in kinds],
        parts=_parts(definition),
        ending=_ending(definition),
    )
    return Meaning(short_hash(facts), places)


def short_hash(facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:24]


def _facts(**facts: object) -> dict[str, object]:
    return {name: fact for name, fact in facts.items() if fact}


def _piece(definition: Definition, kind: Kind) -> object:
    """All that can be said of it without naming another kind."""
    number, ending, drop = kind.number, definition.ending, definition.drop
    weak = (ending.weak_material or {}).get(number)
    states = [state for state in definition.states.values() if state.kind is kind]
    return _facts(
        states=[_state(definition, state) for state in states],
        period=kind.period,
        barred=[kind.barred(WHITE), kind.barred(BLACK)],
        promotion_zone=kind.promotion_zone,
        promotion_is_optional=kind.promotion_is_optional,
        promotes_on_leaving=kind.promotes_on_leaving,
        en_passant=kind.en_passant,
        resets_clock=kind.resets_clock,
        is_king=number == ending.king,
        is_partner=definition.castling and number == definition.castling.partner,
        returns=definition.returning and number == definition.returning.kind,
        puts_back=definition.put_back and number in definition.put_back.by,
        one_per_file=drop and number in drop.one_per_file,
        never_mates=drop and number in drop.never_mates,
        declared_worth=ending.declaration and ending.declaration.worth[number],
        weak=weak and [_facts(at_most=weak.at_most, on_one_colour=weak.on_one_colour)],
    )


def _state(definition: Definition, state: State) -> object:
    reaches = definition.reach[state.number]
    ways = {
        "leap_moves": [reach.leap_moves for reach in reaches],
        "leap_captures": [reach.leap_captures for reach in reaches],
        "slide_moves": [reach.slide_moves & ~reach.leap_moves for reach in reaches],
        "slide_captures": [reach.slide_captures & ~reach.leap_captures for reach in reaches],
        "screen_moves": [reach.screen_moves & ~reach.leap_moves for reach in reaches],
        "screen_captures": [reach.screen_captures & ~reach.leap_captures for reach in reaches],
    }
    return _facts(
        color=state.color,
        facing=state.facing,
        shelter=definition.shelter(state),
        **{way: targets for way, targets in ways.items() if any(targets)},
    )


def _relations(definition: Definition, kind: Kind, places: tuple[int, ...]) -> object:
    weak = (definition.ending.weak_material or {}).get(kind.number)
    return _facts(
        promotions=sorted(places[other] for other in kind.promotions),
        other_side=kind.is_turned and [places[definition.kind_lettered[kind.base].number]],
        mates_with=weak and sorted(places[other] for other in weak.unless_opponent_has),
    )


def _parts(definition: Definition) -> object:
    castling, rotation, returning = definition.castling, definition.rotation, definition.returning
    put_back, give_back = definition.put_back, definition.give_back
    return _facts(
        castling=castling and [castling.king_targets, castling.partner_targets],
        castles_from_any_file=castling and castling.from_any_file,
        rotation=rotation and rotation.half_zone,
        release=rotation and rotation.release,
        blocked_screen=definition.blocked_screen != BLOCKED_SERVES and definition.blocked_screen,
        returning=returning and [returning.when_both_have, returning.zone],
        returns_once=definition.returns_once,
        put_back=put_back and [put_back.on_reaching, put_back.zone],
        give_back=give_back and [give_back.at_capture, give_back.zone],
        drop=definition.drop and definition.drop.zone,
    )


def _ending(definition: Definition) -> object:
    ending, declaration = definition.ending, definition.ending.declaration
    return _facts(
        has_check=ending.has_check,
        has_mate=ending.has_mate,
        bare_king=ending.bare_king,
        no_moves_loses=ending.no_moves_loses,
        material_draws=ending.weak_material is not None,
        has_fifty_moves=ending.has_fifty_moves,
        repetition=ending.repetition,
        perpetual_check_loses=ending.perpetual_check_loses,
        declaration=declaration and [declaration.zone, declaration.pieces, declaration.points],
    )
