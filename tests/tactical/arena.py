"""Opening battles as a campaign would, and playing them through the services."""

from msgspec.structs import replace

from players.seats import make_seat
from rulebook.battle.model.engagement import Engagement
from rulebook.battle.scenario import force_of
from rulebook.dice import key_from_seed
from rulebook.ships.stock import stock_design
from tactical.services import orders, status
from tactical.services.opening import Contact, open_battles
from tactical.terms import Terms
from tests.support.snapshots import snapshotted

LANCER = stock_design("Lancer")
CHOICE = Terms(mode="choice", choice_minutes=48 * 60, limit_days=28)


def meet(red, blue, terms=CHOICE, answers=None, attackers=2):
    """RED attacks with two Lancers. BLU defends with one, and a base at its gas giant."""
    forces = (force_of("RED", [LANCER] * attackers), force_of("BLU", [LANCER]))
    space = Engagement(forces, defender="BLU")
    with_base = force_of("BLU", [LANCER, stock_design("Barbican")])
    seats = {
        tag: make_seat(
            group="war", title=tag, url="/", user=user, computer="" if user else "admiral"
        )
        for tag, user in (("RED", red), ("BLU", blue))
    }
    giant = replace(space, forces=(forces[0], with_base), place="giant")
    contact = Contact(
        engagements={"space": space, "giant": giant},
        key=key_from_seed("arena"),
        seats=seats,
        terms=terms,
        title="Battle of Vega",
        answers=answers or {},
    )
    [battle] = open_battles([contact], origin=("The War", "/campaigns/war/"))
    return battle.slug


def say(player, slug, text="", ready=True):
    return orders.submit_orders(player, slug, status.battle_status(player, slug).step, text, ready)


@snapshotted
def to_turn_one(red, blue):
    slug = meet(red, blue)
    say(red, slug, "FIGHT COMMAND")
    say(blue, slug, "FIGHT COMMAND\nDEFEND AT SPACE")
    say(red, slug)
    say(blue, slug)
    return slug
