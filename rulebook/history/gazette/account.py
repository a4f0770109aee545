"""The gazette's account of one battle."""

from msgspec.structs import replace

from rulebook.history.facts import (
    Action,
    ChangedHands,
    Contingent,
    Entry,
    Lost,
    Surrendered,
    Vessel,
)
from rulebook.history.gazette.memory import NOTABLE
from rulebook.history.gazette.newsroom import Newsroom, Story, in_words, ordinal, prose

_FRESH = 3  # turns, within which a win avenges a defeat


def weight_of(action: Action) -> int:
    return action.points_lost + min(side.points for side in action.sides)


def _together(sides: tuple[Contingent, ...]) -> Contingent:
    """Several factions as one force, with the named ships of the strongest."""
    chief = max(sides, key=lambda side: side.points)
    totals = ("ships", "points", "lost", "points_lost", "surrendered")
    return replace(chief, **{name: sum(getattr(side, name) for side in sides) for name in totals})


class Account:
    """It tells of the chief team on each side. To say where any others stood would show a truce."""

    def __init__(self, room: Newsroom, entry: Entry, action: Action) -> None:
        self.room, self.hex, self.action = room, entry.hex, action
        first = self._chief_team(action.winners or action.sides)
        rest = tuple(side for side in action.sides if side not in first)
        second = self._chief_team(tuple(side for side in rest if side in action.losers) or rest)
        self.sides, self.beaten = first + second, [side.tag for side in second]
        self.winner, self.loser = _together(first), _together(second)
        self.winners, self.losers = (room.names(s.tag for s in each) for each in (first, second))
        self._introduced: set[Vessel] = set()

    def _chief_team(self, sides: tuple[Contingent, ...]) -> tuple[Contingent, ...]:
        team = self.room.team_of(max(sides, key=lambda side: side.points).tag)
        return tuple(side for side in sides if side.tag in team)

    def story(self, *, leads: bool) -> Story:
        """The turn's greatest battle `leads`, and is set beside those that came before."""
        room, action = self.room, self.action
        is_first = leads and not room.memory.feuds
        sentences = [self._opening(), self._others(), self._losses(), self._aftermath()]
        if room.names_ships:
            sentences += [self._worst_loss(), self._best_shot()]
        sentences.append(self._prize())
        if is_first:
            sentences.append("It was the first pitched battle of the war.")
        elif leads:
            sentences += [self._record(), self._feud()]
        return Story(
            headline=self._headline(),
            text=prose(*sentences),
            weight=weight_of(action),
            battle="" if room.as_rumours else action.battle,
            is_turning_point=is_first,
        )

    def _headline(self) -> str:
        room, won, lost = self.room, self.winner, self.loser
        winners, losers, at = self.winners, self.losers, room.at(self.hex)
        over = at or f" over {losers}"
        if not self.action.winners:
            return f"No victor between {winners} and {losers}{at}"
        is_alone = won.ships == 1 and len(self.action.sides) == 2
        if is_alone and lost.lost >= 3 and won.flagship and room.names_ships:
            return f"The {won.flagship.name} alone against {in_words(lost.ships)}{at}"
        if self.action.at_bases and not room.as_rumours:
            return f"{winners} prevailed under the guns of {room.place(self.hex)}"
        if 4 * lost.points_lost < lost.points:
            return f"{losers} gave way before {winners}{at}"
        is_a_duel = len(self.sides) == len(self.action.sides)
        if is_a_duel and lost.points >= 1.25 * won.points:
            return f"{winners} beat the odds{at or f' against {losers}'}"
        if won.points_lost >= max(NOTABLE, won.points // 2, lost.points_lost // 2):
            return room.one_of(
                f"A costly victory for {winners}{over}",
                f"{winners} paid dearly for the field{at}",
                topic="costly",
            )
        if lost.lost == lost.ships > 2:
            whence = "" if room.as_rumours else f" from {room.place(self.hex)}"
            return room.one_of(
                f"Disaster for {losers}{at}",
                f"A fleet of {losers} wiped out{at}",
                f"No ship of {losers} came back{whence}",
                topic="disaster",
            )
        return room.one_of(
            f"Victory for {winners}{over}",
            f"{losers} beaten by {winners}{at}",
            f"The day went to {winners}{at}",
            topic="victory",
        )

    def _ship(self, ship: Vessel) -> str:
        """With its class and its fame the first time, and then by its name alone."""
        if {each for each in self._introduced if each.name == ship.name} == {ship}:
            return f"the {ship.name}"
        self._introduced.add(ship)
        is_famous = self.room.memory.is_famous(ship.number)
        return f"{ship}".replace("the ", "the famous ", 1) if is_famous else f"{ship}"

    def _lone_ship(self, side: Contingent) -> Vessel | None:
        return side.flagship if side.ships == 1 and self.room.names_ships else None

    def _opening(self) -> str:
        room, won, lost = self.room, self.winner, self.loser
        if lone := self._lone_ship(won):
            ours = f"{self._ship(lone)} of {self.winners}, with no escort,"
        else:
            ours = f"{in_words(won.ships, 'ship')} of {self.winners}"
            if room.names_ships and won.flagship:
                ours += f", led by {self._ship(won.flagship)},"
        if lone := self._lone_ship(lost):
            meeting = f"caught {self._ship(lone)} of {self.losers} alone"
        else:
            verb = "fell upon" if won.points >= 2 * lost.points else "met"
            meeting = f"{verb} {in_words(lost.ships, 'ship')} of {self.losers}"
        if not room.as_rumours:
            return f"{ours} {meeting}{room.at(self.hex)}."
        source = room.one_of(
            "Traders say that",
            "By a survivor's account,",
            "Salvage crews report that",
            "The talk in every port is that",
            "A courier brings word that",
            topic="source",
        )
        return f"{source} {ours} {meeting}."

    def _others(self) -> str:
        others = sorted(side.tag for side in self.action.sides if side not in self.sides)
        return f"Ships of {self.room.names(others)} were in the fight too." if others else ""

    def _losses(self) -> str:
        won, lost = self.winner, self.loser
        if not self.action.winners:
            return f"Between them they lost {in_words(won.lost + lost.lost, 'ship')}."
        share = in_words(lost.surrendered) if lost.surrendered < lost.lost else "all"
        share = {1: "", 2: "both "}.get(lost.lost, "all ") if share == "all" else f"{share} "
        struck = f", {share}by surrender" if lost.surrendered else ""
        if not lost.lost:
            beaten = f"{self.losers} left the field without loss."
        elif lost.ships == 1:
            beaten = "It struck its colours." if struck else "It did not get away."
        elif lost.lost == lost.ships:
            toll = "both" if lost.ships == 2 else "every ship"
            beaten = f"{self.losers} lost {toll}{struck}."
        else:
            left = self.room.one_of("and left the field", "before breaking off", topic="retreat")
            beaten = f"{self.losers} lost {in_words(lost.lost)}{struck and struck + ','} {left}."
        if won.lost or lost.lost > 2:
            return f"{beaten} The victors lost {in_words(won.lost) if won.lost else 'none'}."
        return beaten

    def _aftermath(self) -> str:
        """Ships that came through the fight, and then had no refuge or no tow (C21, C29)."""
        here = [each for each, _ in self.room.those(Action) if each.hex == self.hex]
        ends = [*self.room.those(Lost), *self.room.those(Surrendered)]
        gone = sum(entry.hex == self.hex and entry.tag in self.beaten for entry, _ in ends)
        if len(here) > 1 or gone <= self.loser.lost:
            return ""
        more = in_words(gone - self.loser.lost, "more ship" if self.loser.lost else "ship")
        return f"{more} of {self.losers} never reached a refuge."

    def _worst_loss(self) -> str:
        losses = [(side.worst_loss, side) for side in self.sides if side.worst_loss]
        ship, side = max(losses, key=lambda loss: loss[0].points, default=(None, self.loser))
        if ship is None or ship.points < NOTABLE // 2:
            return ""
        subject, name = self._ship(ship), self.room.name(side.tag)
        if side.ships > 1:
            subject += f", flagship of {name}," if ship == side.flagship else f" of {name}"
        if side.worst_loss_to is None:
            return f"{subject} was destroyed."
        end = self.room.one_of(
            "fell to", "broke up under the fire of", "was finished by", topic="end"
        )
        namesake = "its namesake, " if side.worst_loss_to.name == ship.name else ""
        return f"{subject} {end} {namesake}{self._ship(side.worst_loss_to)}."

    def _best_shot(self) -> str:
        side = max(self.sides, key=lambda side: side.best_kills)
        if side.best is None or side.best_kills < 3 or side.ships == 1:
            return ""
        kills = in_words(side.best_kills)
        if side.best == side.worst_loss:
            return f"{self._ship(side.best)} had made {kills} kills before the end."
        whose = "" if side.best in self._introduced else f" of {self.room.name(side.tag)}"
        return f"{self._ship(side.best)}{whose} alone accounted for {kills}."

    def _prize(self) -> str:
        is_taken = self.action.winners and any(
            entry.hex == self.hex and change.owner == self.winner.tag and change.former_owner
            for entry, change in self.room.those(ChangedHands)
        )
        return "The system went with the field." if is_taken else ""

    def _record(self) -> str:
        room, cost = self.room, self.action.points_lost
        if cost > room.memory.bloodiest:
            figure = "" if room.as_rumours else f": {cost:,} points of ships were lost"
            return f"It was the bloodiest battle of the war so far{figure}."
        earlier = room.memory.battles_at.get(self.hex, 0) if self.hex and not room.as_rumours else 0
        return (
            f"It was the {ordinal(earlier + 1)} battle for {room.place(self.hex)}."
            if earlier
            else ""
        )

    def _feud(self) -> str:
        feud = self.room.memory.feud_in(self.action)
        if len(self.action.sides) > 2 or not self.action.winners:
            return ""
        if not feud.battles:
            return "The two had never met in strength before."
        if feud.last_winner == self.winner.tag and feud.run > 1:
            return f"That made {in_words(feud.run + 1)} wins in a row over {self.losers}."
        if feud.last_winner == self.loser.tag and feud.run > 1:
            return f"It ended a run of {in_words(feud.run, 'defeat')} for {self.winners}."
        if feud.last_winner == self.loser.tag and self.room.turn - feud.last_turn <= _FRESH:
            return f"It avenged the defeat of turn {feud.last_turn}."
        return ""
