"""Every page, API route and socket, and who is let past its door.

`owner` plays AUR, which is in a battle with BOR, and `proxy` fights that battle for her. `rival`
plays CAS, and so does `blind`, who also moderates. `moderator` has no seat. A line is a method, a
route, the people admitted, and any query string or body.
"""

MODERATOR = {"moderator"}
MODERATORS = {"moderator", "blind"}
OWNER = {"owner"}
SIDE = {"owner", "proxy"}
READERS = SIDE | MODERATOR
PLAYERS = {"owner", "rival", "blind"}
MEMBERS = PLAYERS | MODERATOR
SIGNED_IN = MEMBERS | {"proxy", "stranger"}
ANYONE = SIGNED_IN | {"anonymous"}
NOBODY = set()

ORDERS = {"turn": 0, "text": ""}
BATTLE_ORDERS = {"step": 0, "text": ""}
DOCTRINE = {"hull": "weak", "screens": True, "armour": False, "primary": ["beams"]}
DESIGN = {"name": "Dart", "class": "SC", "mass": 6, "hull": 2}
NAVY = {"name": "Ours", "ships": [DESIGN]}
STORY = ("gazette/", "gazette/<turn>/", "standings/", "review/", "review.html")
API_STORY = ("gazette/", "turns/<turn>/gazette/", "standings/", "review/", "review/page/")


def under(prefix, *lines):
    return [(method, prefix + route, *rest) for method, route, *rest in lines]


# These are tried on a campaign that has not started.
IN_THE_LOBBY = under(
    "campaigns/<slug>/",
    ("GET", "terms/", MODERATORS),
    ("GET", "options/", MODERATORS),
    ("GET", "chart/", MODERATOR),
    ("GET", "chart.csv", MODERATOR),
    ("POST", "chart/change/", MODERATOR, {"discard": ""}),
    ("POST", "join/", NOBODY),
    ("POST", "start/", MODERATORS),
    ("POST", "seats/", MODERATORS),
    ("POST", "seats/<tag>/", OWNER, {"name": "Mine", "tag": "AUR", "navy": "windward"}),
    *((method, "teams/", MODERATORS) for method in ("GET", "POST")),
    *((method, "navies/", MODERATORS) for method in ("GET", "POST")),
    ("GET", "navies/<key>/", MEMBERS),
    ("POST", "navies/<key>/", MODERATORS),
    ("POST", "delete/", MODERATORS),
    ("POST", "seats/<tag>/remove/", MODERATORS | OWNER),
)

IN_THE_LOBBY += under(
    "api/v1/campaigns/<slug>/",
    ("DELETE", "", MODERATORS),
    ("GET", "set-up/", MEMBERS),
    ("PATCH", "set-up/", MODERATORS, {"name": "Later"}),
    ("POST", "join/", NOBODY),
    ("POST", "start/", MODERATORS),
    ("POST", "seats/", MODERATORS),
    ("POST", "invitations/", MODERATORS, {"address": "guest@example.org"}),
    ("PUT", "seats/<tag>/", OWNER, {"name": "Mine", "tag": "AUR", "navy": "windward"}),
    ("PUT", "seats/<tag>/navy/", OWNER, NAVY),
    *(("GET", route, MEMBERS) for route in ("navies/", "navies/<key>/")),
    ("POST", "navies/", MODERATORS, NAVY),
    ("DELETE", "navies/<key>/", MODERATORS),
    ("POST", "navies/<key>/verdict/", MODERATORS, {"approved": False}),
    ("DELETE", "seats/<tag>/", MODERATORS | OWNER),
    ("PUT", "seats/<tag>/team/", MODERATORS, {"team": "North"}),
    ("PUT", "seats/<tag>/endowment/", MODERATOR),
    *((method, "chart/", MODERATOR) for method in ("GET", "PUT", "DELETE")),
    ("POST", "chart/roll/", MODERATOR),
    ("PUT", "chart/systems/<hex>/", MODERATOR, {"name": "Vega", "bodies": []}),
    ("POST", "chart/undo/", MODERATOR),
    ("POST", "chart/systems/<hex>/move/", MODERATOR, {"to": "0101"}),
    ("DELETE", "chart/systems/<hex>/", MODERATOR),
)

UNDER_WAY = [
    *(("GET", route, ANYONE) for route in ("", "healthz", "api/v1/schema/", "api/v1/docs/")),
    ("GET", "sign-in/again/", ANYONE),
    *(("GET", route, ANYONE) for route in ("sign-up/", "sign-in/", "reset/", "reset/sent/")),
    ("POST", "sign-out/", ANYONE),
    ("GET", "admin/", NOBODY),
    ("GET", "metrics", NOBODY),
    ("GET", "doctor/", NOBODY),
    *((method, "doctor/mail/", NOBODY) for method in ("GET", "POST")),
    # A link's token is its proof, and a guessed one is none.
    *(("GET", route, NOBODY) for route in ("sign-in/<token>/", "join/<token>/")),
    *(("GET", route, NOBODY) for route in ("mail/verify/<token>/", "mail/unsubscribe/<token>/")),
    ("GET", "reset/<uidb64>/<token>/", ANYONE),  # The page says that the link is no good.
    *under(
        "account/",
        *(("GET", route, SIGNED_IN) for route in ("", "delete/", "password/", "tokens/")),
        ("GET", "webhooks/", SIGNED_IN),
        ("POST", "webhooks/<hook>/", OWNER),
        ("POST", "tokens/<token_id>/revoke/", OWNER),
    ),
    *under(
        "mail/",
        *(("GET", route, SIGNED_IN) for route in ("", "settings/")),
        *(("POST", route, SIGNED_IN) for route in ("notices/", "read-file/", "revoke/")),
        ("POST", "addresses/<address_id>/", OWNER),
    ),
    *(("GET", f"api/v1/notices/{route}", SIGNED_IN) for route in ("", "unseen/")),
    ("POST", "api/v1/notices/seen/", SIGNED_IN, {"ids": []}),
    ("GET", "notices/flags/", SIGNED_IN),
    ("GET", "dice/", ANYONE),
    *(("POST", f"first-game/{kind}/", SIGNED_IN) for kind in ("battle", "campaign")),
    ("GET", "first-game/<slug>/", OWNER),
    *(("GET", f"manual/{route}", ANYONE) for route in ("", "on/<topic>/", "examples/play.py")),
    *(("GET", f"manual/{route}", ANYONE) for route in ("<page>/", "img/<picture>.png")),
    *((m, "campaigns/<slug>/odds/", PLAYERS) for m in ("GET", "POST")),
    *((m, "battles/<slug>/odds/", SIDE) for m in ("GET", "POST")),
    *((m, "api/v1/campaigns/<slug>/odds/", PLAYERS) for m in ("GET", "POST")),
    *((m, "api/v1/battles/<slug>/odds/", SIDE) for m in ("GET", "POST")),
    ("GET", "api/v1/campaigns/<slug>/odds/<study>/", OWNER),
    ("GET", "api/v1/battles/<slug>/odds/<study>/", OWNER),
    ("POST", "api/v1/campaigns/<slug>/orders/suggest/", PLAYERS),
    *(("POST", f"api/v1/{kind}/<slug>/orders/suggest/", SIDE) for kind in ("battles", "assaults")),
    ("GET", "campaigns/new/", SIGNED_IN),
    ("GET", "presets/", SIGNED_IN),
    ("POST", "presets/<preset>/delete/", OWNER),
    *((method, "api/v1/saved-presets/", SIGNED_IN, {"name": "Mine"}) for method in ("GET", "POST")),
    ("DELETE", "api/v1/saved-presets/<preset>/", OWNER),
    *(("GET", f"{root}campaigns/<slug>/rules/", MEMBERS) for root in ("", "api/v1/")),
    *under(
        "campaigns/<slug>/",
        *(("GET", r, MEMBERS) for r in ("", "status/", "diplomacy/", "designs/", "log/", "leave/")),
        ("GET", "designs/new/", MEMBERS),
        *(("GET", route, PLAYERS) for route in ("turns/<turn>/", "sheets.pdf")),
        ("GET", "designs/sheet/", OWNER, {"faction": "AUR", "name": "Lancer"}),
        ("POST", "press-on/", PLAYERS, {"turn": 0}),
        ("POST", "diplomacy/command/", PLAYERS, {"do": "truce", "tag": "BOR"}),
        ("POST", "resume/", MODERATORS),
        ("GET", "mail/", MODERATORS),
        *(("GET", route, MODERATORS) for route in ("desk/", "desk/status/")),
        ("POST", "desk/", MODERATOR, {"do": "grant", "faction": "AUR", "rp": 1}),
        *(("GET", r, MODERATOR) for r in ("desk/map/", "desk/preview/", "desk/views/<tag>/")),
        *((method, "desk/orders/", MODERATOR, {"faction": "AUR"}) for method in ("GET", "POST")),
        *(("GET", f"desk/views/<tag>/{r}", MODERATOR) for r in ("turns/<turn>/", "sheets.pdf")),
        ("POST", "desk/move/", MODERATOR),
        ("POST", "desk/battles/<battle>/finish/", MODERATOR),
        ("GET", "desk/battles/<battle>/", MODERATOR),
        ("POST", "desk/battles/<battle>/", MODERATOR, {"holder": "AUR"}),
        ("POST", "desk/battles/<battle>/rule/", MODERATOR),
        ("GET", "votes/", MEMBERS),
        *((method, "proposals/", MEMBERS) for method in ("GET", "POST")),
        *((method, "battles/", PLAYERS) for method in ("GET", "POST")),
        *((method, "diplomacy/offer/<tag>/", PLAYERS - OWNER) for method in ("GET", "POST")),
        *(("GET", r, MEMBERS) for r in (*STORY, "ships/", "systems/", "systems/<hex>/")),
        *((method, "spectators/", MEMBERS) for method in ("GET", "POST")),
        ("POST", "gazette/", MEMBERS, {"text": "Hello", "by": "faction"}),
        ("POST", "press/<piece>/remove/", MEMBERS),  # The page says that it is not theirs.
        ("GET", "ships/<ship>/", OWNER | MODERATOR),
        ("GET", "notes/", PLAYERS),
    ),
    *(("GET", f"watch/<token>/{route}", NOBODY) for route in ("", *STORY)),
    *(("GET", f"api/v1/watch/<token>/{route}", NOBODY) for route in API_STORY),
    *under(
        "api/v1/campaigns/<slug>/",
        *(("GET", r, MEMBERS) for r in (*API_STORY, "systems/", "systems/<hex>/", "fleets/")),
        *(("GET", route, MEMBERS) for route in ("ships/", "press/", "spectators/")),
        ("GET", "ships/<ship>/", OWNER | MODERATOR),
        ("POST", "press/", MEMBERS, {"text": "Hello"}),
        ("DELETE", "press/<piece>/", OWNER),
        ("PUT", "spectators/", MEMBERS, {"agree": True}),
        ("GET", "notes/", PLAYERS),
        *((method, "notes/<subject>/", PLAYERS, {"text": "Hm"}) for method in ("PUT", "DELETE")),
    ),
    ("GET", "assault/", SIGNED_IN),
    ("POST", "assault/now/", SIGNED_IN),
    ("GET", "assaults/<slug>/", SIDE),
    ("GET", "skirmish/", SIGNED_IN),
    ("POST", "skirmish/now/", SIGNED_IN),
    *under(
        "battles/<slug>/",
        *(("GET", route, READERS) for route in ("", "table/", "sheets.pdf")),
        ("GET", "steps/<step>/sheets/<ship>.svg", READERS),
        ("GET", "steps/<step>/terrain.svg", READERS),
        ("POST", "answer/", SIDE, {"fight": "command"}),
        ("POST", "fleet/", SIDE, {"navy": "windward"}),
        ("POST", "share/", OWNER),
        ("POST", "discard/", OWNER),
        ("GET", "pack.pdf", READERS),
        ("GET", "result/", SIDE),
        ("POST", "result/answer/", SIDE),
    ),
    *under(
        "replays/<token>/",
        *(("GET", route, NOBODY) for route in ("", "report/", "steps/<step>/sheets/<ship>.svg")),
        ("GET", "steps/<step>/terrain.svg", NOBODY),
    ),
    *under(
        "shipyard/",
        *(("GET", route, SIGNED_IN) for route in ("", "new/", "selection/")),
        ("GET", "<number>/", OWNER),
        *(("POST", f"<number>/{route}/", OWNER) for route in ("copy", "share", "delete")),
        ("GET", "lists/new/", SIGNED_IN),
        *(("GET", f"lists/<fleet_list>/{route}", OWNER) for route in ("", "pack.pdf")),
        *(("POST", f"lists/<fleet_list>/{route}/", OWNER) for route in ("copy", "delete")),
        ("GET", "shared/<token>/", NOBODY),
        ("POST", "shared/<token>/copy/", NOBODY),
    ),
    *under(
        "shipyard/navies/",
        *(("GET", route, SIGNED_IN) for route in ("import/", "new/")),
        *(("GET", f"<navy_id>/{route}", OWNER) for route in ("", "edit/", "designer/")),
        *(("POST", f"<navy_id>/{route}/", OWNER) for route in ("edit", "copy", "share", "delete")),
        ("POST", "<navy_id>/designs/copy/", OWNER),
        ("GET", "shared/<token>/", NOBODY),
        ("POST", "shared/<token>/copy/", NOBODY),
    ),
    *under(
        "api/v1/library/navies/",
        ("GET", "", SIGNED_IN),
        *(("POST", route, SIGNED_IN, DESIGN) for route in ("", "review/")),
        *((method, "<navy_id>/", OWNER, DESIGN) for method in ("GET", "PUT", "DELETE")),
        ("PUT", "<navy_id>/sharing/", OWNER, {"shared": True}),
        ("GET", "shared/<token>/", NOBODY),
    ),
    *(
        ("GET", f"api/v1/{route}/", SIGNED_IN)
        for route in ("me", "campaigns", "battles", "assaults", "designs")
    ),
    *under(
        "api/v1/campaigns/<slug>/",
        *(("GET", route, MEMBERS) for route in ("", "messages/", "designs/", "log/")),
        ("DELETE", "leave/", MEMBERS),
        *((method, "export/", MODERATOR) for method in ("GET", "POST")),
        *(("GET", route, MEMBERS) for route in ("votes/", "battles/", "proposals/")),
        ("POST", "proposals/", MODERATORS - MODERATOR, {"order": "propose_length", "turn": 9}),
        ("POST", "proposals/<number>/vote/", NOBODY, {"agree": True}),
        ("GET", "mail/", MODERATORS),
        *(("GET", route, PLAYERS) for route in ("view/", "orders/", "reach/<hex>/")),
        *(("GET", f"turns/<turn>/{route}/", PLAYERS) for route in ("report", "view", "orders")),
        ("PUT", "orders/", PLAYERS, ORDERS),
        ("POST", "orders/check/", PLAYERS, ORDERS),
        ("POST", "messages/", MEMBERS, {"to": "ALL", "text": "Hello"}),
        ("POST", "designs/", PLAYERS, DESIGN),
        ("POST", "designs/names/", PLAYERS, {"name": "Dart", "new_name": "Arrow"}),
        ("POST", "designs/copies/", OWNER, {"faction": "AUR", "name": "Lancer"}),
        ("PUT", "designs/doctrine/", PLAYERS, DOCTRINE),
        (
            "POST",
            "designs/approvals/",
            MODERATOR,
            {"faction": "AUR", "name": "Dart", "approved": True},
        ),
        ("POST", "designs/list/", MODERATOR, DESIGN),
    ),
    *(("GET", f"api/v1/{r}/", SIGNED_IN) for r in ("open-campaigns", "presets", "navies")),
    *(("GET", f"api/v1/{r}/<token>/", NOBODY) for r in ("invitations", "designs/shared")),
    ("GET", "api/v1/webhooks/", SIGNED_IN),
    ("GET", "api/v1/campaigns/<slug>/webhooks/", MEMBERS),
    *(
        (method, f"api/v1/{within}webhooks/<hook>/{route}", OWNER)
        for within in ("", "campaigns/<slug>/")
        for method, route in (("DELETE", ""), ("POST", "ping/"))
    ),
    ("POST", "api/v1/campaigns/<slug>/messages/read/", MEMBERS),
    ("POST", "api/v1/campaigns/<slug>/conversations/<conversation>/read/", MEMBERS),
    *under(
        "api/v1/campaigns/<slug>/desk/",
        ("GET", "", MODERATORS),
        ("POST", "", MODERATORS, {"action": "pause"}),
        ("POST", "", MODERATOR, {"action": "grant", "faction": "AUR", "rp": 1}),
        *(("GET", route, MODERATOR) for route in ("map/", "preview/", "battles/<battle>/")),
        *(("GET", f"factions/<tag>/{r}/", MODERATOR) for r in ("view", "report", "orders")),
        *(
            ("GET", f"factions/<tag>/turns/<turn>/{r}/", MODERATOR)
            for r in ("view", "report", "orders")
        ),
        ("PUT", "factions/<tag>/orders/", MODERATOR, ORDERS),
    ),
    *under(
        "api/v1/battles/<slug>/",
        *(("GET", route, SIDE) for route in ("", "orders/")),
        *(("GET", route, READERS) for route in ("view/", "report/")),
        *(("GET", route, READERS) for route in ("steps/", "steps/<step>/ships/", "export/")),
        ("PUT", "orders/", SIDE, BATTLE_ORDERS),
        ("POST", "orders/check/", SIDE, BATTLE_ORDERS),
        ("POST", "ships/<ship>/choices/", SIDE, {}),
        ("PUT", "fleet/", SIDE, {"navy": "windward"}),
        ("PUT", "sharing/", OWNER, {"agree": True}),
        ("POST", "discard/", OWNER),
        ("GET", "tabletop/", READERS),
        ("PUT", "tabletop/result/", SIDE, {"holders": ["AUR"]}),
        ("POST", "tabletop/confirm/", SIDE, {"version": 1}),
        ("POST", "tabletop/dispute/", SIDE, {"version": 1, "reason": "No"}),
    ),
    *under(
        "api/v1/assaults/<slug>/",
        *(("GET", route, SIDE) for route in ("", "view/", "orders/", "steps/", "report/")),
        ("PUT", "orders/", SIDE, BATTLE_ORDERS),
        ("POST", "orders/check/", SIDE, BATTLE_ORDERS),
    ),
    *under(
        "api/v1/replays/<token>/",
        *(("GET", route, NOBODY) for route in ("steps/", "steps/<step>/ships/", "report/")),
        ("GET", "export/", NOBODY),
    ),
    *under(
        "api/v1/library/fleet-lists/",
        ("GET", "", SIGNED_IN),
        *((method, "<fleet_list>/", OWNER) for method in ("GET", "PATCH", "DELETE")),
        ("POST", "<fleet_list>/copies/", OWNER),
        ("GET", "<fleet_list>/pack/", OWNER, {"paper": "none"}),
    ),
    *under(
        "api/v1/designs/",
        ("POST", "price/", SIGNED_IN, DESIGN),
        *((method, "<number>/", OWNER, DESIGN) for method in ("GET", "PUT", "DELETE")),
        ("PUT", "<number>/sharing/", OWNER, {"shared": True}),
    ),
]

SOCKETS = [
    ("ws/campaigns/<slug>/", MEMBERS),
    ("ws/battles/<slug>/", SIDE),
    ("ws/notices/", SIGNED_IN),
]
