"""Everything that anyone can do, and who is told of it.

`mod` moderates and does not play. `alice`, `bob` and `carol` play AUR, BOR and CAS, and the first
two have a battle. `stranger` is in no game. Each `Action` is carried out, and just those that it
names must get an entry in the outbox: a notice, or a report or battle letter in its place.
"""

from dataclasses import dataclass, field

CAMPAIGN, BATTLE = "campaigns/<slug>/", "battles/<slug>/"
API = "api/v1/"
DART = {"name": "Dart", "class": "SC", "mass": 8, "hull": 2, "thrust": 8}
PLAYERS = "alice bob carol"


@dataclass
class Action:
    door: str  # an API route with its method, a moderator's action or a command
    by: str
    told: str
    request: tuple  # the method, route and body that carry it out
    pages: list = field(default_factory=list)  # those that call the same service
    first: list = field(default_factory=list)  # the actions that must come before it

    def on(self, *pages):
        self.pages += pages
        return self

    def after(self, *actions):
        self.first += actions
        return self


def api(method, route, by, told, **body):
    return Action(f"{method} {API}{route}", by, told, (method, route, body))


def desk(action, told, **body):
    request = "POST", f"{CAMPAIGN}desk/", {"action": action, **body}
    return Action(f"desk: {action}", "mod", told, request)


def command(kind, text, by, told):
    request = "PUT", f"{CAMPAIGN}orders/", {"turn": "<turn>", "text": text}
    return Action(f"command: {kind}", by, told, request)


def in_battle(kind, text, by, told):
    request = "PUT", f"{BATTLE}orders/", {"step": 0, "text": text}
    return Action(f"command: {kind}", by, told, request)


def campaign(method, route, by, told, **body):
    return api(method, CAMPAIGN + route, by, told, **body)


def pages(*routes, under=CAMPAIGN):
    return [under + route for route in routes]


OPEN = campaign("PATCH", "set-up/", "mod", "", is_open=True)
ROLL = campaign("POST", "chart/roll/", "mod", "")
OPEN_SEAT = campaign("POST", "seats/", "mod", "")
# Until the start nothing binds anyone, and the lobby's page is live.
IN_THE_LOBBY = [
    OPEN.on(*pages("options/", "terms/")),
    campaign("PATCH", "set-up/", "mod", "", description="A war"),
    campaign("PATCH", "set-up/", "mod", PLAYERS, house_rules="No ramming"),
    ROLL.on(*pages("chart/change/")),
    OPEN_SEAT.on(*pages("seats/")),
    campaign("DELETE", "chart/", "mod", "").after(ROLL),
    campaign("PUT", "seats/<tag>/", "alice", "", tag="AUR", name="Mine", navy="windward"),
    campaign("PUT", "seats/<tag>/team/", "mod", "", team="North").on(*pages("teams/")),
    campaign("PUT", "seats/<tag>/endowment/", "mod", "", rp=500),
    campaign("POST", "join/", "stranger", f"mod {PLAYERS}").after(OPEN).on(*pages("join/")),
    api("POST", "invitations/<token>/", "stranger", f"mod {PLAYERS}").after(OPEN_SEAT),
    campaign("POST", "invitations/", "mod", "guest", address="guest@x.net").on(*pages("mail/")),
    campaign("DELETE", "seats/<tag>/", "mod", PLAYERS).on(*pages("seats/<tag>/remove/")),
    campaign("DELETE", "seats/<tag>/", "alice", "mod bob carol"),
    campaign("POST", "start/", "mod", PLAYERS).on(*pages("start/")),
    campaign("DELETE", "", "mod", PLAYERS).on(*pages("delete/")),
]
NAVY = {"name": "Ours", "ships": [DART]}
APPROVING = campaign("PATCH", "set-up/", "mod", "", options={"own_navies": "approved"})
OFFER_NAVY = campaign("POST", "navies/", "mod", PLAYERS, **NAVY)
TAKE_NAVY = campaign("PUT", "seats/<tag>/", "alice", "", tag="AUR", name="Mine", navy="ours")
BRING_NAVY = campaign("PUT", "seats/<tag>/navy/", "alice", "mod", **NAVY)
IN_THE_LOBBY += [
    OFFER_NAVY.on(*pages("navies/")),
    campaign("DELETE", "navies/<key>/", "mod", "alice").after(OFFER_NAVY, TAKE_NAVY),
    BRING_NAVY.after(APPROVING),
    campaign("PATCH", "set-up/", "mod", "alice", options={}).after(BRING_NAVY),
    *(
        campaign("POST", "navies/<key>/verdict/", "mod", "alice", approved=yes)
        .after(BRING_NAVY)
        .on(*pages("navies/<key>/"))
        for yes in (True, False)
    ),
]
IN_A_SKIRMISH = [
    api("POST", f"{BATTLE}discard/", "alice", "bob").on(*pages("discard/", under=BATTLE))
]

PAUSE = desk("pause", PLAYERS)
OFFER = command("Truce", "TRUCE WITH BOR", "alice", "bob")
ACCEPT = command("Truce", "TRUCE WITH AUR", "bob", "alice")
SUBMIT = campaign("POST", "designs/", "alice", "mod", **DART)
AWAY = command("Away", "AWAY FOR 9 DAYS", "alice", "mod bob carol")
LEAVE = campaign(
    "POST", "leave/", "alice", "mod bob carol stranger", until="<soon>", stand_in="stranger"
)
DOCTRINE = {"hull": "weak", "screens": False, "armour": False, "primary": ["beams"]}
PIECE = campaign("POST", "press/", "alice", "", text="Hello")
SPECTATORS = campaign("PUT", "spectators/", "alice", "mod bob carol", agree=True)
WHILE_TAKING_ORDERS = [
    desk("remind", PLAYERS),
    desk("extend", PLAYERS, hours=24),
    PAUSE,
    desk("resume", PLAYERS).after(PAUSE).on(*pages("resume/")),
    desk("run", "", turn=1),  # The reports follow, as for any turn.
    desk("schedule", PLAYERS, hours="Mon 18:00", time_zone="UTC"),
    desk("announce", PLAYERS, text="Hello"),
    desk("replace", f"{PLAYERS} stranger", faction="AUR", username="stranger"),
    desk("computer", PLAYERS, faction="AUR"),
    desk("grant", "alice", faction="AUR", rp=5),
    desk("commission", "alice", faction="AUR", design="Lancer", count=1, hex="<hex>"),
    desk("remove", "alice", faction="AUR", ships=["<ship>"]),
    desk("survey", PLAYERS, hex="<hex>", bodies=["belt"] * 3, yard=False, owner=None),
    desk("rollback", PLAYERS, turn=0),
    desk("latecomer", f"{PLAYERS} stranger", who="stranger"),
    desk("length", PLAYERS, last_turn=9),
    desk("handicap", PLAYERS, faction="AUR", points=5),
    command("Tell", "TELL BOR+CAS Hello", "alice", "bob carol"),
    command("SkipBattles", "SKIP BATTLES UNDER 500", "alice", "").on(*pages("battles/")),
    desk("end", f"mod {PLAYERS}"),
    campaign("PUT", "desk/factions/<tag>/orders/", "mod", "alice", turn=1, text=""),
    campaign("POST", "export/", "mod", PLAYERS).on(*pages("desk/move/")),
    # Who is ready, or presses on, is on the live page. The last player has a reminder.
    campaign("PUT", "orders/", "alice", "", turn=1, text="", ready=True),
    command("PressOn", "PRESS ON", "alice", "").on(*pages("press-on/")),
    # Press is told of when it is printed.
    PIECE.on(*pages("gazette/", "gazette/<turn>/")),
    command("Publish", 'PUBLISH "Hello"', "alice", ""),
    command("Unpublish", "UNPUBLISH", "alice", "").after(PIECE),
    campaign("DELETE", "press/<piece>/", "alice", "").after(PIECE),
    desk("take_down", "alice", piece="<piece>").after(PIECE).on(*pages("press/<piece>/remove/")),
    SPECTATORS.on(*pages("spectators/")),
    command("Spectators", "SPECTATORS NO", "bob", "mod alice carol").after(SPECTATORS),
    command("Tell", "TELL BOR Hello", "alice", "bob"),
    campaign("POST", "messages/", "alice", "mod", to="MODERATOR", text="Hello"),
    campaign("POST", "messages/", "alice", "mod bob carol", to="ALL", text="Hello"),
    OFFER.on(*pages("diplomacy/", "diplomacy/command/")),
    command("BreakTruce", "BREAK TRUCE WITH BOR", "alice", "bob").after(OFFER, ACCEPT),
    command("VoteEnd", "VOTE END", "alice", "mod bob carol"),
    command("Resign", "RESIGN Test", "alice", "mod bob carol"),
    AWAY,
    command("Back", "BACK", "alice", "mod bob carol").after(AWAY),
    LEAVE.on(*pages("leave/")),
    campaign("DELETE", "leave/", "alice", f"mod {PLAYERS} stranger").after(LEAVE),
    SUBMIT.on(*pages("designs/", "designs/new/")),
    campaign("POST", "designs/names/", "alice", "", name="Dart", new_name="Arrow").after(SUBMIT),
    command("RenameDesign", "DESIGN RENAME Dart TO Arrow", "alice", "").after(SUBMIT),
    command("WithdrawDesign", "DESIGN WITHDRAW Dart", "alice", "").after(SUBMIT),
    *(
        campaign(
            "POST", "designs/approvals/", "mod", "alice", faction="AUR", name="Dart", approved=yes
        ).after(SUBMIT)
        for yes in (True, False)
    ),
    campaign("POST", "designs/list/", "mod", PLAYERS, **DART),
]

BARGAIN = command("MakeOffer", "OFFER NOTHING TO BOR FOR 1 RP", "alice", "bob").after(OFFER, ACCEPT)
PROPOSAL = campaign("POST", "proposals/", "alice", "bob carol", order="propose_length", turn=9)
AMONG_EQUALS = [
    BARGAIN.on(*pages("diplomacy/offer/<tag>/")),
    command("OfferTruce", "TRUCE WITH BOR FOR 3 TURNS", "alice", "bob"),
    command("OfferAlliance", "ALLY WITH BOR", "alice", "bob"),
    command("ShareMaps", "SHARE MAPS WITH BOR", "alice", "bob").after(OFFER, ACCEPT),
    command("AcceptOffer", "ACCEPT OFFER 1 FROM AUR", "bob", "alice").after(BARGAIN),
    command("DeclineOffer", "DECLINE OFFER 1 FROM AUR", "bob", "alice").after(BARGAIN),
    command("WithdrawOffer", "WITHDRAW OFFER 1 TO BOR", "alice", "bob").after(BARGAIN),
    PROPOSAL.on(*pages("proposals/")),
    # Who has agreed is on the live page. All are told once it is carried out.
    campaign("POST", "proposals/<number>/vote/", "bob", "", agree=True).after(PROPOSAL),
    command("VoteOnProposal", "VOTE NO ON PROPOSAL 1", "bob", "alice carol").after(PROPOSAL),
]

BEFORE_ANY_SHIP = [campaign("PUT", "designs/doctrine/", "alice", "", **DOCTRINE)]
AFTER_A_DRAW = [desk("draw", PLAYERS, turns=5), desk("close", PLAYERS)]

PROXY = in_battle("Proxy", "PROXY stranger", "alice", "stranger")
AT_CONTACT = [
    # A side's choice is its secret until the battle goes on, which has its own letters.
    in_battle("Fight", "FIGHT COMMAND", "alice", "").on(*pages("answer/", under=BATTLE)),
    api("PUT", f"{BATTLE}orders/", "alice", "", step=0, text=""),
    PROXY,
    in_battle("Proxy", "PROXY", "alice", "stranger").after(PROXY),
    desk("finish_battle", "alice bob", battle="<battle>").on(
        *pages("desk/battles/<battle>/finish/")
    ),
    desk("rollback", f"{PLAYERS} stranger", turn=1).after(PROXY),
]

RESULT = api("PUT", f"{BATTLE}tabletop/result/", "alice", "alice bob", holders=["AUR"])
DISPUTE = api("POST", f"{BATTLE}tabletop/dispute/", "bob", "mod alice bob", version=1, reason="No")
ON_THE_TABLETOP = [
    RESULT.on(*pages("result/", "result/answer/", under=BATTLE)),
    api("POST", f"{BATTLE}tabletop/confirm/", "bob", "alice bob", version=1).after(RESULT),
    DISPUTE.after(RESULT),
    desk("enter_result", "alice bob", battle="<battle>", result={"holders": ["AUR"]}).on(
        *pages("desk/battles/<battle>/", "desk/battles/<battle>/rule/")
    ),
    *(
        desk("rule", "alice bob", battle="<battle>", version=1, upholds=yes).after(DISPUTE)
        for yes in (True, False)
    ),
]

AT_A_VOTE = [
    campaign("POST", "votes/", "carol", "alice bob", battle="<battle>", version=1, upholds=True).on(
        *pages("votes/")
    )
]

# Doors that lead to the very service of another, which is tried above.
SAME_AS = {
    f"{CAMPAIGN}desk/orders/": f"PUT {API}{CAMPAIGN}desk/factions/<tag>/orders/",
    f"{CAMPAIGN}desk/": "desk: pause",
    f"POST {API}{CAMPAIGN}desk/": "desk: pause",
    f"{CAMPAIGN}seats/<tag>/": f"PUT {API}{CAMPAIGN}seats/<tag>/",
    "join/<token>/": f"POST {API}invitations/<token>/",
    "command: Join": f"POST {API}invitations/<token>/",
    "command: DeclareDoctrine": f"PUT {API}{CAMPAIGN}designs/doctrine/",
    f"DELETE {API}{CAMPAIGN}designs/": "command: WithdrawDesign",
    **{
        f"command: {kind}": PROPOSAL.door
        for kind in (
            "ProposeNewcomer",
            "ProposeLength",
            "ProposeHandicap",
            "ProposeRollback",
            "Rejoin",
        )
    },
    "command: DefendAt": "command: Fight",
    f"PUT {API}assaults/<slug>/orders/": f"PUT {API}{BATTLE}orders/",
    "command: ShipResult": RESULT.door,
    "command: FieldResult": RESULT.door,
    "command: Confirm": f"POST {API}{BATTLE}tabletop/confirm/",
    "command: Dispute": DISPUTE.door,
}


def routes(methods, *paths):
    return [f"{method} {API}{path}" for method in methods.split() for path in paths]


def commands(*kinds):
    return [f"command: {kind}" for kind in kinds]


# These are not carried out here.
NOBODY_ELSE_IS_TOLD = {
    "It changes nothing, or only what the caller alone can see.": [
        *commands("Status", "Help", "Suggest", "Odds", "Dice", "OddsFor", "SaveDesign"),
        *commands("Ready", "Unready", "Clear", "Also"),
        *commands("AskReport", "AskMap", "AskDesigns", "AskFleet", "AskShip", "AskSystem"),
        *commands("AskStanding", "AskGazette", "AskStandings", "AskLosses", "AskNotes"),
        *commands("AskRules", "WriteNote", "DeleteNote"),
        *routes("PUT DELETE", f"{CAMPAIGN}notes/<subject>/"),
        *pages("notes/", "systems/<hex>/"),
        *routes("POST", "notices/seen/", "designs/price/", f"{BATTLE}ships/<ship>/choices/"),
        *routes("POST", f"{CAMPAIGN}conversations/<conversation>/read/"),
        *routes("POST", *pages("messages/read/", "designs/copies/", "odds/"), f"{BATTLE}odds/"),
        *(
            f"POST {API}{game}orders/{route}/"
            for game in (CAMPAIGN, BATTLE, "assaults/<slug>/")
            for route in ("check", "suggest")
        ),
        *("mail/read-file/", f"{CAMPAIGN}odds/", f"{BATTLE}odds/", "first-game/<slug>/"),
    ],
    "It makes a game that nobody else is in yet.": [
        *routes("POST", "campaigns/", "battles/", "assaults/"),
        *("campaigns/new/", "skirmish/", "skirmish/now/", "assault/", "assault/now/"),
        *pages("battle/", "campaign/", under="first-game/"),
    ],
    "The map is the moderator's secret until the start.": [
        *routes("PUT", f"{CAMPAIGN}chart/"),
        *routes("POST", *pages("chart/undo/", "chart/systems/<hex>/move/")),
        *pages("chart/"),
        *routes("PUT DELETE", f"{CAMPAIGN}chart/systems/<hex>/"),
    ],
    "The battle's live page shows it, and its own letters follow when a side is wanted.": [
        *routes("PUT", f"{BATTLE}fleet/", f"{BATTLE}sharing/"),
        *pages("fleet/", "share/", under=BATTLE),
    ],
    "A fleet list is its owner's own.": [
        *routes("POST", *pages("", "<fleet_list>/copies/", under="library/fleet-lists/")),
        *routes("PATCH DELETE", "library/fleet-lists/<fleet_list>/"),
        "shipyard/lists/new/",
        *pages("", "copy/", "delete/", under="shipyard/lists/<fleet_list>/"),
    ],
    "A saved preset is its owner's own.": [
        *routes("POST", "saved-presets/"),
        *routes("DELETE", "saved-presets/<preset>/"),
        "presets/<preset>/delete/",
    ],
    "A library is its owner's own.": [
        *routes("POST", "designs/"),
        *routes("PUT DELETE", "designs/<number>/"),
        *routes("PUT", "designs/<number>/sharing/"),
        *pages("", "new/", "<number>/", "shared/<token>/copy/", under="shipyard/"),
        *pages("copy/", "share/", "delete/", under="shipyard/<number>/"),
        *routes("POST", "library/navies/", "library/navies/review/"),
        *routes("PUT DELETE", "library/navies/<navy_id>/"),
        *routes("PUT", "library/navies/<navy_id>/sharing/"),
        *pages("import/", "shared/<token>/copy/", under="shipyard/navies/"),
        *pages("edit/", "designer/", "designs/copy/", under="shipyard/navies/<navy_id>/"),
        *pages("copy/", "share/", "delete/", under="shipyard/navies/<navy_id>/"),
    ],
    "It is the caller's own account, whose owner has an alert if it may be an intruder's doing.": [
        *routes("POST", "webhooks/", "webhooks/<hook>/ping/"),
        *routes("POST", *pages("webhooks/", "webhooks/<hook>/ping/")),
        *routes("DELETE", "webhooks/<hook>/", f"{CAMPAIGN}webhooks/<hook>/"),
        "sign-in/again/",
        *("sign-up/", "sign-in/", "sign-in/<token>/", "sign-out/", "doctor/mail/"),
        *("reset/", "reset/<uidb64>/<token>/"),
        *pages("", "password/", "tokens/", "tokens/<token_id>/revoke/", under="account/"),
        *pages("webhooks/", "webhooks/<hook>/", under="account/"),
        *pages("settings/", "addresses/<address_id>/", "notices/", "revoke/", under="mail/"),
        *pages("verify/<token>/", "unsubscribe/<token>/", under="mail/"),
    ],
}

# It has no route in the API, so it has a test of its own.
DELETING_AN_ACCOUNT = "account/delete/"

PAGES_THAT_ONLY_SHOW = [
    *("", "healthz", "metrics", "doctor/", "dice/", "mail/", "notices/flags/"),
    *("reset/sent/", "assaults/<slug>/", "presets/", f"{CAMPAIGN}rules/"),
    *pages("", "status/", "turns/<turn>/", "log/", "designs/sheet/", "sheets.pdf"),
    *pages("standings/", "ships/", "ships/<ship>/", "systems/", "review/", "review.html"),
    *pages("", "gazette/", "gazette/<turn>/", "standings/", under="watch/<token>/"),
    *pages("review/", "review.html", under="watch/<token>/"),
    *pages("chart.csv", "desk/status/", "desk/map/", "desk/preview/"),
    *pages("", "turns/<turn>/", "sheets.pdf", under=f"{CAMPAIGN}desk/views/<tag>/"),
    *pages("", "table/", "sheets.pdf", "pack.pdf", under=BATTLE),
    *pages("", "report/", under="replays/<token>/"),
    *(
        f"{game}steps/<step>/{picture}.svg"
        for game in (BATTLE, "replays/<token>/")
        for picture in ("sheets/<ship>", "terrain")
    ),
    *pages("selection/", "shared/<token>/", under="shipyard/"),
    *pages("new/", "<navy_id>/", "shared/<token>/", under="shipyard/navies/"),
    "shipyard/lists/<fleet_list>/pack.pdf",
    *pages("", "on/<topic>/", "img/<picture>.png", "examples/play.py", "<page>/", under="manual/"),
]
