"""Every form of the site: where it is, what is typed in it, and what would make it stale.

`mod` moderates and does not play. `alice`, `bob` and `carol` play AUR, BOR and CAS, and `stranger`
is in no game. Texts may quote the values of their scene, as `{slug}`.
"""

from dataclasses import dataclass, field

from tests.forms import scenes
from tests.support.cast import PASSWORD

CAMPAIGN, BATTLE = "/campaigns/{slug}/", "/battles/{battle}/"
NEW_PASSWORD = {"new_password1": "full and by the wind", "new_password2": "full and by the wind"}
# What a form rests on, if nothing can make it stale.
ADDS = "It adds something new, whatever else has happened."
SAYS_ALL = "It names all that it changes, and means the same at any time."
ASKS_FIRST = "Its service refuses it once it no longer applies."


@dataclass
class Upload:
    content: bytes


@dataclass
class Row:
    form: str  # its template, and after a # which of that template's POST forms it is
    route: str
    by: str | None
    page: str
    typed: dict = field(default_factory=dict)  # with the name of the button that is pressed
    having: dict = field(default_factory=dict)  # picks one of several drawings of the form
    rests_on: str = ""
    meanwhile: tuple = ()  # requests to the API, or what is typed in a second copy of the form
    says: str = ""

    def where(self, **having):
        self.having = having
        return self

    def never_stale(self, reason):
        self.rests_on = reason
        return self

    def stale_after(self, *meanwhile, says):
        self.meanwhile, self.says = meanwhile, says
        return self


def row(form, route, by, page, /, **typed):
    return Row(form, route, by, page, typed)


def api(by, method, route, **body):
    return by, method, f"/api/v1{route}", body


def ruling(action, **body):
    return api("mod", "POST", f"{CAMPAIGN}desk/", action=action, **body)


def desk(action, **typed):
    form = row("campaign/desk/desk.html#1", "campaign:desk", "mod", f"{CAMPAIGN}desk/", **typed)
    return form.where(do=action)


def account(form, route, page, /, **typed):
    return row(form, route, "alice", page, **typed)


def in_campaign(form, route, by, page, /, **typed):
    return row(f"campaign/{form}", f"campaign:{route}", by, CAMPAIGN + page, **typed)


def in_battle(form, route, by, page, /, **typed):
    return row(f"tactical/{form}", f"tactical:{route}", by, BATTLE + page, **typed)


SIGN_IN = {"username": "alice", "password": PASSWORD}
SIGN_UP = {"username": "nelson", "email": "nelson@example.org", "password": PASSWORD}
LIST = "shipyard/fleet_list.html#1"
RELIST = api("alice", "PATCH", "/library/fleet-lists/{fleet_list}/", points_limit=900)
MAIL = "/mail/settings/"
REDRAW = api("alice", "PUT", "/designs/{number}/", name="Lancer", mass=8, hull=2)
NAVY = "/shipyard/navies/{navy}/"
REPLACE_NAVY = api("alice", "PUT", "/library/navies/{navy}/", name="Lancer", mass=8, hull=2)

ADDING = [
    row("players/sign_up.html#1", "players:sign-up", None, "/sign-up/", **SIGN_UP),
    row("players/reset.html#1", "players:reset", None, "/reset/", email="alice@example.org"),
    row("players/change_password.html#2", "players:reset", "carol", "/account/password/"),
    account("players/tokens.html#1", "players:tokens", "/account/tokens/", name="Bot"),
    account(
        "webhooks/page.html#2",
        "webhooks:webhooks",
        "/account/webhooks/",
        url="https://example.org/new",
        format="json",
    ),
    account(
        "mailroom/settings.html#2",
        "mailroom:settings",
        MAIL,
        address="more@example.org",
        password=PASSWORD,
    ),
    row("doctor/mail.html#1", "doctor-mail", "mod", "/doctor/mail/"),
    account("campaign/create.html#1", "campaign:create", "/campaigns/new/", name="Rim"),
    account("tactical/home.html#1", "tactical:quick-skirmish", "/"),
    account("tactical/home.html#1", "tactical:quick-assault", "/"),
    account("tactical/skirmish.html#1", "tactical:skirmish", "/skirmish/", points="100"),
    account("tactical/new_assault.html#1", "tactical:new-assault", "/assault/"),
    account("shipyard/fleet_lists.html#1", "shipyard:copy-list", "/shipyard/"),
    account(LIST, "shipyard:new-list", "/shipyard/lists/new/?design={number}", name="Raid"),
    account("advice/invitation.html#1", "advice:first-battle", "/"),
    account("shipyard/library.html#1", "shipyard:copy", "/shipyard/"),
    account("shipyard/library.html#4", "shipyard:library", "/shipyard/", files=Upload(scenes.DART)),
    row("shipyard/shared.html#1", "shipyard:copy-shared", "bob", "{shared}"),
    account(
        "shipyard/navy_review.html#1",
        "shipyard:import-navy",
        "/shipyard/navies/new/?design={number}",
        name="Lancers",
    ),
    account("shipyard/navy.html#1", "shipyard:copy-navy", NAVY),
    account("shipyard/navy.html#4", "shipyard:copy-navy-designs", NAVY, design="Vedette"),
    row("shipyard/navy_shared.html#1", "shipyard:copy-shared-navy", "bob", "{shared_navy}"),
]
SETTLING = [
    row("players/sign_in.html#1", "players:sign-in", None, "/sign-in/", **SIGN_IN),
    row("players/again.html#1", "players:again", None, "/sign-in/again/", **SIGN_IN),
    row("players/link.html#1", "players:link", None, "{link}"),
    row("players/reset_link.html#1", "players:reset-link", None, "{reset}", **NEW_PASSWORD),
    row("mailroom/verify.html#1", "mailroom:verify", None, "{verify}"),
    row(
        "mailroom/unsubscribe.html#1",
        "mailroom:unsubscribe",
        None,
        "/mail/unsubscribe/{unsubscribe}/",
        level="none",
    ),
    account("base.html#1", "players:sign-out", "/account/"),
    account("players/delete.html#1", "players:delete", "/account/delete/", password=PASSWORD),
    account(
        "players/change_password.html#1",
        "players:password",
        "/account/password/",
        old_password=PASSWORD,
        **NEW_PASSWORD,
    ),
    account("players/tokens.html#2", "players:revoke-token", "/account/tokens/"),
    account("webhooks/page.html#1", "webhooks:change", "/account/webhooks/", delete=""),
    account("mailroom/settings.html#1", "mailroom:address", MAIL, remove="").where(remove=""),
    account("mailroom/settings.html#3", "mailroom:preferences", MAIL, other="none"),
    account("mailroom/settings.html#4", "mailroom:revoke", MAIL),
    account("shipyard/library.html#2", "shipyard:share", "/shipyard/", stop=""),
    account("shipyard/navy.html#2", "shipyard:share-navy", NAVY, stop=""),
]
AT_HOME = [
    *(each.never_stale(ADDS) for each in ADDING),
    account(LIST, "shipyard:list", "/shipyard/lists/{fleet_list}/", name="Raid").stale_after(
        RELIST, says="Points limit has changed from “none” to “900”"
    ),
    account("shipyard/fleet_lists.html#2", "shipyard:delete-list", "/shipyard/").stale_after(
        RELIST, says="The fleet list has changed"
    ),
    *(each.never_stale(SAYS_ALL) for each in SETTLING),
    account(
        "campaign/create.html#1",
        "campaign:create",
        "/campaigns/new/",
        preset_name="A",
        save_preset="",
    ).never_stale(SAYS_ALL),
    account("campaign/set_up/presets.html#1", "campaign:delete-preset", "/presets/").stale_after(
        api("alice", "POST", "/saved-presets/", name="Club", house_rules="No ramming"),
        says="The preset has changed",
    ),
    account(
        "players/account.html#1", "players:account", "/account/", time_zone="Asia/Tokyo"
    ).stale_after({"time_zone": "Europe/Paris"}, says="from “UTC” to “Europe/Paris”"),
    account("shipyard/library.html#3", "shipyard:delete", "/shipyard/").stale_after(
        REDRAW, says="The design has changed"
    ),
    account("shipyard/navy.html#3", "shipyard:delete-navy", NAVY).stale_after(
        REPLACE_NAVY, says="The navy has changed"
    ),
    account(
        "shipyard/navy_edit.html#1", "shipyard:edit-navy", f"{NAVY}edit/", motto="Onward"
    ).stale_after({"quantity-Lancer": "4"}, says="Quantity of Lancer has changed from “1” to “4”"),
]

JOIN = api("stranger", "POST", f"{CAMPAIGN}join/")
REROLL = api("mod", "POST", f"{CAMPAIGN}chart/roll/")
NEW_MAP, A_STAR = "The map has changed", "chart/?hex={hex}"
MAP_FILE = Upload(b"hex,name,bodies,home\n0101,A,world,yes\n0505,B,world,yes\n0909,C,world,yes\n")
RENAME_STAR = api(
    "mod", "PUT", f"{CAMPAIGN}chart/systems/{{hex}}/", name="Last Light", bodies=["belt"]
)
IN_THE_LOBBY = [
    row("home.html#1", "campaign:join", "stranger", "/").never_stale(ASKS_FIRST),
    in_campaign("lobby/seats.html#2", "add-seat", "mod", "", **{"for": "cadet"}).never_stale(ADDS),
    in_campaign("lobby/page.html#1", "delete", "mod", "").never_stale(ASKS_FIRST),
    row(
        "mailroom/post_book.html#1",
        "mailroom:post-book",
        "mod",
        f"{CAMPAIGN}mail/",
        address="guest@example.org",
    ).never_stale(ADDS),
    in_campaign("lobby/seats.html#3", "start", "mod", "").stale_after(JOIN, says="stranger”"),
    in_campaign("lobby/faction_form.html#1", "faction", "alice", "", name="Mine").stale_after(
        {"name": "Ours"}, says="to “Ours”"
    ),
    in_campaign(
        "lobby/teams_form.html#1", "teams", "mod", "", **{"team-{first}": "North"}
    ).stale_after({"team-{last}": "South"}, says="to “South”"),
    in_campaign("lobby/options.html#1", "options", "mod", "options/", name="Core").stale_after(
        {"max_turns": "12"}, says="to “12”"
    ),
    in_campaign("desk/terms.html#1", "terms", "mod", "terms/", hours="Mon 18:00").stale_after(
        {"hours": "Tue 09:00"}, says="to “Tue 09:00”"
    ),
    in_campaign("desk/chart.html#1", "change-chart", "mod", "chart/", reroll="").stale_after(
        REROLL, says=NEW_MAP
    ),
    in_campaign("desk/chart.html#2", "chart", "mod", A_STAR, name="Vega").stale_after(
        RENAME_STAR, says="to “Last Light”"
    ),
    in_campaign("desk/chart.html#3", "change-chart", "mod", A_STAR).stale_after(
        RENAME_STAR, says=NEW_MAP
    ),
    in_campaign("desk/chart.html#4", "chart", "mod", A_STAR, to="{empty}").stale_after(
        RENAME_STAR, says="to “Last Light”"
    ),
    in_campaign("desk/chart.html#5", "change-chart", "mod", "chart/", file=MAP_FILE).stale_after(
        REROLL, says=NEW_MAP
    ),
    in_campaign("desk/chart.html#6", "chart", "mod", "chart/", **{"AUR-rp": "500"}).stale_after(
        {"BOR-rp": "700"}, says="to “700”"
    ),
]

DART = {"name": "Dart", "class": "SC", "mass": 10, "hull": 3, "thrust": 8}
REBRING = api("alice", "PUT", f"{CAMPAIGN}seats/AUR/navy/", name="Outer Marches", ships=[DART])
WITH_A_NAVY_WAITING = [
    in_campaign("lobby/offer.html#1", "offer-navy", "mod", "navies/", navy="{navy}").never_stale(
        ADDS
    ),
    in_campaign(
        "lobby/navy.html#1", "navy", "mod", "navies/{key}/", action="remove", reason="Too fast"
    ).stale_after(REBRING, says="has changed"),
]

TAKE_SEAT = api("stranger", "POST", "/invitations/{invitation}/")
WITH_A_SEAT_OPEN = [
    row("players/join.html#1", "players:join", "carol", "/join/{invitation}/").stale_after(
        TAKE_SEAT, says="taken"
    ),
    in_campaign("lobby/seats.html#1", "remove-seat", "mod", "")
    .where(drawn_from='{{"Its player":"none"}}')
    .stale_after(TAKE_SEAT, says="from “none” to “stranger”"),
]

RESUBMIT = api("alice", "POST", f"{CAMPAIGN}designs/", **DART)
OTHER_DESIGN = Upload(scenes.DART.replace(b"Dart", b"Testbed"))
DOCTRINE = {"hull": "weak", "primary": "beams", "action": "doctrine"}


def designs(form, by, **typed):
    return in_campaign(f"designs/{form}", "designs", by, "designs/", **typed)


AT_TURN_0 = [
    designs("page.html#1", "bob", **DOCTRINE).stale_after(
        DOCTRINE | {"hull": "strong"}, says="The doctrine has changed"
    ),
    designs("page.html#2", "bob", action="submit", files=OTHER_DESIGN).never_stale(ADDS),
    designs("page.html#3", "mod", action="issue", files=OTHER_DESIGN).never_stale(ADDS),
    designs("row.html#1", "alice", action="withdraw").stale_after(RESUBMIT, says="has changed"),
    designs("row.html#2", "alice", action="save").never_stale(ADDS),
    designs("row.html#3", "alice", action="rename", new_name="Testbed").never_stale(SAYS_ALL),
    designs("row.html#4", "mod", action="approve", reason="Good").stale_after(
        RESUBMIT, says="changed"
    ),
]

RUN, NEW_TURN = ruling("run", turn=1), "from “1” to “2”"
# It comes back to the same turn, with new dice.
RUN_AND_ROLL_BACK = RUN, ruling("rollback", turn=1)
REPLACE = ruling("replace", faction="AUR", username="stranger")
OFFER = api("bob", "PUT", f"{CAMPAIGN}orders/", turn=1, text="TRUCE WITH AUR")
AT_TURN_1 = [
    desk("remind").stale_after(RUN, says=NEW_TURN),
    desk("extend", hours="5").stale_after({"hours": "24"}, says="The deadline has changed"),
    desk("pause").never_stale(ASKS_FIRST),
    desk("run").stale_after(*RUN_AND_ROLL_BACK, says="rollbacks"),
    desk("schedule", hours="Mon 18:00").stale_after({"hours": "Tue 09:00"}, says="“Tue 09:00”"),
    desk("announce", text="Hello").never_stale(ADDS),
    desk("replace", faction="AUR", username="").stale_after(REPLACE, says="to “stranger”"),
    desk("computer", faction="AUR").stale_after(REPLACE, says="to “stranger”"),
    desk("grant", faction="AUR", rp="5").stale_after(RUN, says=NEW_TURN),
    desk("commission", faction="AUR", design="Lancer", hex="{hex}").stale_after(
        *RUN_AND_ROLL_BACK, says="rollbacks"
    ),
    desk("remove", faction="AUR", ships="{ship}").stale_after(RUN, says=NEW_TURN),
    desk("survey", hex="{hex}", yard="false").stale_after(RUN, says=NEW_TURN),
    desk("rollback", turn="0").stale_after(RUN, says=NEW_TURN),
    desk("latecomer", who="stranger").stale_after(RUN, says=NEW_TURN),
    desk("length", last_turn="9").stale_after(RUN, says=NEW_TURN),
    desk("handicap", faction="AUR", points="5").stale_after(RUN, says=NEW_TURN),
    in_campaign(
        "desk/your_battles.html#1", "battles", "alice", "battles/", points="500"
    ).stale_after({"points": "800"}, says="to “800”"),
    desk("end").stale_after(RUN, says=NEW_TURN),
    in_campaign("desk/desk.html#2", "move", "mod", "desk/").never_stale(SAYS_ALL),
    in_campaign(
        "desk/orders.html#1", "desk-orders", "mod", "desk/orders/?faction=AUR", text="HOLD ALL"
    ).stale_after(
        api("alice", "PUT", f"{CAMPAIGN}orders/", turn=1, text="BUILD 1 Lancer AT {hex}"),
        says="What AUR has saved has changed",
    ),
    in_campaign("desk/leave.html#1", "leave", "alice", "leave/", until="{soon}").never_stale(
        ASKS_FIRST
    ),
    in_campaign("diplomacy.html#2", "diplomacy", "alice", "diplomacy/", text="Hi").never_stale(
        ADDS
    ),
    in_campaign("diplomacy.html#3", "command", "alice", "diplomacy/", do="truce").stale_after(
        OFFER, says="to “offer received”"
    ),
    in_campaign("diplomacy.html#4", "command", "alice", "diplomacy/", do="end").stale_after(
        RUN, says=NEW_TURN
    ),
    in_campaign(
        "diplomacy.html#5", "command", "alice", "diplomacy/", do="resign", name="Test"
    ).never_stale(SAYS_ALL),
    row(
        "advice/odds.html#1", "advice:campaign-odds", "alice", f"{CAMPAIGN}odds/", against="1 DD"
    ).never_stale(ADDS),
]

AMONG_EQUALS = [
    in_campaign("offer.html#1", "offer", "alice", "diplomacy/offer/CAS/", truce="3").stale_after(
        *(
            api(each, "PUT", f"{CAMPAIGN}orders/", turn=1, text="", ready=True)
            for each in ("alice", "bob", "carol")
        ),
        says=NEW_TURN,
    ),
    in_campaign(
        "diplomacy.html#1", "command", "bob", "diplomacy/", answer="ACCEPT OFFER 1 FROM AUR"
    ).never_stale(ASKS_FIRST),
    in_campaign("desk/proposals.html#1", "proposals", "bob", "proposals/", agree="on").never_stale(
        ASKS_FIRST
    ),
    in_campaign("desk/proposals.html#2", "proposals", "alice", "proposals/", last_turn="12")
    .where(do="length")
    .never_stale(SAYS_ALL),
]

RESUME, RUNNING = ruling("resume"), "to “none”"
PAUSED = [
    desk("resume").stale_after(RESUME, says=RUNNING),
    in_campaign("waiting.html#1", "resume", "mod", "desk/").stale_after(RESUME, says=RUNNING),
]
OVERDUE = [
    in_campaign("waiting.html#2", "press-on", "alice", "", turn="1").stale_after(RUN, says="urn 2")
]
AFTER_A_DRAW = [
    desk("draw", turns="3").stale_after({"turns": "5"}, says="The phase has changed"),
    desk("close").stale_after(ruling("draw", turns=5), says="The phase has changed"),
]


def fight(by, how):
    return api(by, "PUT", f"{BATTLE}orders/", step=0, text=f"FIGHT {how}")


def result(by, holder):
    return api(by, "PUT", f"{BATTLE}tabletop/result/", holders=[holder])


MOVED_ON, UNSEEN = "The stage of the battle has changed", "a result that you have not seen"
AT_CONTACT = [
    in_battle("before.html#1", "answer", "alice", "", fight="auto").stale_after(
        fight("alice", "TABLETOP"), fight("bob", "TABLETOP"), says=MOVED_ON
    ),
    in_battle("proxy.html#1", "answer", "alice", "", proxy="stranger").never_stale(SAYS_ALL),
    row("advice/odds.html#1", "advice:battle-odds", "alice", f"{BATTLE}odds/").never_stale(ADDS),
]
BENCH = CAMPAIGN + "desk/battles/{battle}/"
ON_THE_TABLETOP = [
    in_battle("tabletop.html#2", "answer", "alice", "", fight="auto").stale_after(
        fight("alice", "COMMAND"), fight("bob", "COMMAND"), says=MOVED_ON
    ),
    in_battle("result_form.html#1", "result", "bob", "result/", holder="BOR").stale_after(
        result("alice", "AUR"), says=UNSEEN
    ),
    row("tactical/result_form.html#1", "campaign:bench", "mod", BENCH, holder="BOR").stale_after(
        result("alice", "AUR"), says=UNSEEN
    ),
    in_campaign("desk/battles.html#1", "finish-battle", "mod", "desk/").stale_after(
        result("alice", "AUR"), says="The count of results has changed"
    ),
]
CORRECTION, NEW_RESULT = result("alice", "BOR"), "A new result has been entered"
WITH_A_RESULT = [
    in_battle("tabletop.html#1", "answer-result", "bob", "", dispute="", reason="No").stale_after(
        CORRECTION, says=NEW_RESULT
    ),
    row("campaign/desk/bench.html#1", "campaign:rule", "mod", BENCH, uphold="").stale_after(
        CORRECTION, says=NEW_RESULT
    ),
]
AT_A_VOTE = [
    in_campaign("desk/votes.html#1", "votes", "carol", "votes/", uphold="").stale_after(
        CORRECTION, says="vote"
    )
]
PICKING_FLEETS = [
    in_battle("fleet.html#1", "fleet", "alice", "").never_stale(ASKS_FIRST),
    account("tactical/card.html#1", "tactical:discard", "/").never_stale(SAYS_ALL),
]
AFTER_A_FIRST_BATTLE = [
    in_battle("report.html#1", "share", "alice", "", agree="").never_stale(SAYS_ALL),
    account(
        "advice/lessons/battle.html#1", "advice:first-campaign", "/first-game/{battle}/"
    ).never_stale(ADDS),
]
NOTED = "Your note has changed from “none” to “Later”"
WITH_PRESS_WAITING = [
    in_campaign("story/gazette.html#1", "gazette", "alice", "gazette/", text="Hi").never_stale(
        ADDS
    ),
    in_campaign("story/piece.html#1", "remove-piece", "alice", "gazette/").never_stale(ASKS_FIRST),
    in_campaign("story/piece.html#1", "remove-piece", "mod", "gazette/", take_down="").never_stale(
        SAYS_ALL
    ),
    in_campaign(
        "story/spectators.html#1", "spectators", "alice", "spectators/", answer="yes"
    ).never_stale(SAYS_ALL),
    in_campaign("story/note_form.html#1", "notes", "alice", "notes/", text="Liar")
    .where(subject="BOR")
    .stale_after({"text": "Later"}, says=NOTED),
    in_campaign(
        "story/note_form.html#1", "system", "alice", "systems/{hex}/", text="Home"
    ).stale_after({"text": "Later"}, says=NOTED),
]

SCENES = {
    scenes.with_press_waiting: WITH_PRESS_WAITING,
    scenes.at_home: AT_HOME,
    scenes.in_the_lobby: IN_THE_LOBBY,
    scenes.with_a_navy_waiting: WITH_A_NAVY_WAITING,
    scenes.with_a_seat_open: WITH_A_SEAT_OPEN,
    scenes.at_turn_0: AT_TURN_0,
    scenes.at_turn_1: AT_TURN_1,
    scenes.among_equals: AMONG_EQUALS,
    scenes.paused: PAUSED,
    scenes.overdue: OVERDUE,
    scenes.after_a_draw: AFTER_A_DRAW,
    scenes.at_contact: AT_CONTACT,
    scenes.on_the_tabletop: ON_THE_TABLETOP,
    scenes.with_a_result: WITH_A_RESULT,
    scenes.at_a_vote: AT_A_VOTE,
    scenes.picking_fleets: PICKING_FLEETS,
    scenes.after_a_first_battle: AFTER_A_FIRST_BATTLE,
}

# These only carry another form through a sign-in. test_signing_in_again.py sends them.
CARRIERS = ["players/again.html#2", "players/again.html#3"]
# And this carries one past a 429. tests/browser/test_limits.py sends it.
CARRIERS += ["errors/too_many.html#1"]
# And this carries a file to its review, and saves nothing. tests/shipyard/ sends it.
CARRIERS += ["shipyard/navy_import.html#1"]
# Scripts call these. The first two save nothing, and a design is saved with an Idempotency-Key.
WITHOUT_FORMS = [
    "advice:lesson",
    "mailroom:read-file",
    "shipyard:new",
    "shipyard:edit",
    "shipyard:navy-designer",
    "campaign:draw",
]
