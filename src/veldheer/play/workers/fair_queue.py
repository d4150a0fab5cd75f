"""A queue in which addresses take turns, and the visitors within each address.

It is weighted fair queueing, on three levels: addresses, an address's visitors, and a visitor's
jobs. On each, the one goes first that will have had the fewest seconds once its job is done. So a
short job passes long ones, and a long one still gets its turn.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple


class Asker(NamedTuple):
    address: str | None = None
    visitor: str | None = None


@dataclass(eq=False)
class Ticket:
    asker: Asker
    # What its job is expected to take.
    seconds: float

    @property
    def path(self) -> tuple[Hashable, ...]:
        return (*self.asker, self)


@dataclass
class _Party:
    """Everybody, an address, a visitor or one job, for as long as it has something waiting."""

    # The seconds that it has had. It starts level with the others, so idling earns no credit.
    served: float = 0.0
    # What each of its members would have had by now, had they shared exactly.
    level: float = 0.0
    members: dict[Hashable, "_Party"] = field(default_factory=dict)
    # Oldest first.
    tickets: list[Ticket] = field(default_factory=list)

    def next_up(self) -> Ticket:
        if not self.members:
            return self.tickets[0]
        heads = [(member, member.next_up()) for member in self.members.values()]
        return min(heads, key=lambda h: (h[0].served + h[1].seconds, len(h[0].tickets)))[1]

    def greediest(self) -> Ticket:
        if not self.members:
            return self.tickets[0]
        # Of equals, the one that came last.
        members = reversed(self.members.values())
        return max(members, key=lambda m: sum(ticket.seconds for ticket in m.tickets)).greediest()


class FairQueue:
    def __init__(self) -> None:
        self._all = _Party()

    def __len__(self) -> int:
        return len(self._all.tickets)

    def __contains__(self, ticket: Ticket) -> bool:
        return ticket in self._all.tickets

    def add(self, ticket: Ticket) -> None:
        party = self._all
        party.tickets.append(ticket)
        for name in ticket.path:
            party = party.members.setdefault(name, _Party(served=party.level))
            party.tickets.append(ticket)

    def take(self) -> Ticket:
        """The one whose turn it is."""
        party, ticket = self._all, self._all.next_up()
        for name in ticket.path:
            party.level += ticket.seconds / len(party.members)
            party = party.members[name]
            party.served += ticket.seconds
        self.remove(ticket)
        return ticket

    def shed(self) -> Ticket:
        """Takes one from the visitor who asks most, at the address that asks most."""
        ticket = self._all.greediest()
        self.remove(ticket)
        return ticket

    def remove(self, ticket: Ticket) -> None:
        party = self._all
        party.tickets.remove(ticket)
        for name in ticket.path:
            member = party.members[name]
            member.tickets.remove(ticket)
            if not member.tickets:
                del party.members[name]
            party = member
