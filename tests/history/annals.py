"""A `Table` whose steps are written into a campaign's history, and ways to read that."""

from campaign.history import records, ships
from campaign.history.gate import Reader
from campaign.history.gazette import as_paragraphs, gazette_of
from campaign.history.writing import record
from campaign.models import Campaign, Report
from players.models import Seat
from rulebook.battle.model.engagement import Outcome, ShipOutcome
from rulebook.history.steps import Played
from rulebook.strategy.turn import BattlesFought
from rulebook.strategy.view import view
from tests.rulebook.strategy.table import Table


def campaign_for(state, players=(), moderator=None):
    """It has factions, and nothing else that a start would give it."""
    campaign = Campaign.objects.create(
        slug="war", name="War", moderator=moderator, options=state.options
    )
    users = dict(zip(state.factions, players, strict=False))
    for tag, faction in state.factions.items():
        seat = Seat.objects.create(group=campaign.group, user=users.get(tag))
        campaign.factions.create(seat=seat, tag=tag, name=faction.name, navy=faction.navy)
    return campaign


def catch_up(campaign, state):
    """What a step saves besides its history."""
    campaign.turn, campaign.phase, campaign.options = state.turn, state.phase, state.options
    campaign.save()
    for faction in campaign.factions.all():
        known = {"view": view(state, faction.tag), "events": []}
        Report.objects.update_or_create(faction=faction, turn=state.turn, defaults=known)


class Annals(Table):
    """Ships that are placed join the records at the next step."""

    def __init__(self, factions=3, **options):
        super().__init__(factions, **options)
        self.campaign, self._steps = campaign_for(self.state), 0
        self.state.turn = 0
        self._record(None, None)
        self.state.turn = 1
        self._record(self._at_turn(0), None)

    def _at_turn(self, turn):
        earlier = self.state.copy()
        earlier.turn = turn
        return earlier

    def step(self, input):
        before = self.state
        super().step(input)
        self._record(before, input)

    def _record(self, before, input):
        record(self.campaign, self._steps, Played(before, input, self.state, self.events))
        self._steps += 1
        catch_up(self.campaign, self.state)

    def take(self, captor, prize):
        """End the one open battle. The prize surrenders, and the rest of its side is destroyed."""
        [battle] = self.state.battles
        results = [
            ShipOutcome(s.id, "surrendered", s.condition, captor)
            if s.id == prize
            else ShipOutcome(s.id, "holding" if force.tag == captor else "destroyed", s.condition)
            for force in battle.engagement.forces
            for s in force.ships
        ]
        self.step(BattlesFought({battle.key: Outcome((captor,), 4, tuple(results))}))

    def close(self):
        self.campaign.closes_at = self.campaign.created_at

    def reader(self, tag=None):
        return Reader(self.campaign, self.campaign.factions.filter(tag=tag).first())

    def record_of(self, number, tag):
        return records.service_record(self.reader(tag), number)

    def lines_of(self, number, tag):
        return [line.text for line in self.record_of(number, tag).record]

    def history_of(self, hex, tag):
        return [line.text for line in records.system_history(self.reader(tag), hex).history]

    def roll(self, roll, tag):
        return [ships.known(row) for row in ships.roll_of(self.reader(tag), roll)]

    def gazette(self, turn=None):
        edition = gazette_of(self.reader(), self.state.turn if turn is None else turn)
        return " ".join(as_paragraphs(edition))
