"""Join a campaign and play it to its end, battles included, through the API alone.

    ADMIRALTY_TOKEN=… python examples/play.py https://games.example.org SLUG

SLUG is a campaign that you are in or that is open to all; an invitation's link does too. The plan
is a simple one: spend everything on warships, take the nearest system, and chase whoever is there.
It needs only the standard library.
"""

import json
import math
import os
import sys
import time
from urllib.error import HTTPError
from urllib.request import Request, urlopen

POLL_SECONDS = float(os.environ.get("POLL_SECONDS", 30))
DESTROYER_POINTS = 110


class Api:
    def __init__(self, site, token):
        self.root = f"{site.rstrip('/')}/api/v1/"
        self.headers = {"Authorization": f"Token {token}", "Content-Type": "application/json"}
        self.known = {}  # by route, the last ETag and its answer

    def call(self, method, route, body=None, headers=None):
        data = None if body is None else json.dumps(body).encode()
        request = Request(self.root + route, data, self.headers | (headers or {}), method=method)
        while True:
            try:
                with urlopen(request, timeout=60) as response:
                    return response.headers["ETag"], json.loads(response.read() or "null")
            except HTTPError as error:
                if error.code != 429:
                    raise
                time.sleep(int(error.headers["Retry-After"]))

    def get(self, route):
        headers = {"If-None-Match": self.known[route][0]} if route in self.known else {}
        try:
            self.known[route] = self.call("GET", route, headers=headers)
        except HTTPError as error:
            if error.code != 304:
                raise
        return self.known[route][1]

    def give(self, game, moment, orders):
        """Give the orders and be ready, without those that the server finds fault with."""
        route = f"{game}orders/"
        self.get(route)
        _, tried = self.call("POST", f"{route}check/", moment | {"orders": orders})
        bad = {problem["line"] for problem in tried["problems"]}
        good = [order for line, order in enumerate(orders, 1) if line not in bad]
        unchanged = {"If-Match": self.known[route][0]}
        self.call("PUT", route, moment | {"orders": good, "ready": True}, unchanged)


def join(api, where):
    if "/join/" in where:
        token = where.strip("/").rpartition("/")[2]
        return api.call("POST", f"invitations/{token}/")[1]["slug"]
    if any(campaign["slug"] == where for campaign in api.get("open-campaigns/")):
        api.call("POST", f"campaigns/{where}/join/")
    return where


def campaign_orders(view, known):
    me = view["faction"]
    warships = [each for each in known if each["faction"] == me["tag"] and is_warship(each)]
    # A navy need have no destroyer, so it takes whatever is nearest to one in points.
    destroyer = min(warships, key=lambda each: abs(each["npv"] - DESTROYER_POINTS))
    orders = []
    if count := min(me["treasury"] // destroyer["npv"], 8):
        name = destroyer["design"]["name"]
        orders.append({"order": "build", "count": count, "design": name, "place": me["home"]})
    wanted = [system["hex"] for system in view["systems"] if system["owner"] != me["tag"]]
    for fleet in view["fleets"] if wanted else []:
        goal = min(wanted, key=lambda hex: math.dist(square(hex), square(fleet["hex"])))
        orders.append({"order": "move", "ships": fleet["name"], "place": goal})
    return orders


def is_warship(known):
    design = known["design"]
    is_on_the_list = known["source"] in ("stock", "moderator", "own")
    return is_on_the_list and design.get("role", "warship") == "warship" and design.get("ftl", True)


def square(hex):
    return int(hex[:2]), int(hex[2:])


def battle_orders(api, battle):
    if battle["step"] == 0:
        return [{"order": "fight", "how": "command"}]
    ships = api.get(f"battles/{battle['slug']}/view/")["ships"]
    active = [ship for ship in ships if ship["status"] == "active"]
    enemies = [ship["id"] for ship in active if ship["side"] != battle["you"]]
    own = [ship["id"] for ship in active if ship["side"] == battle["you"]]
    chase = [{"order": "pursue", "ships": own, "target": enemy} for enemy in enemies[:1]]
    return [*chase, {"order": "fire_at_will", "ships": own}] if own else []


def take_a_turn(api, game, status):
    if status["you"] in status["waiting_for"]:
        orders = campaign_orders(api.get(f"{game}view/"), api.get(f"{game}designs/")["designs"])
        api.give(game, {"turn": status["turn"]}, orders)
        print(f"Turn {status['turn']}: orders given.", flush=True)
    for battle in api.get("battles/") if status["phase"] == "battles" else []:
        if battle["your_turn"] and (battle["origin_url"] or "").endswith(game):
            moment = {"step": battle["step"]}
            api.give(f"battles/{battle['slug']}/", moment, battle_orders(api, battle))
            print(f"{battle['title']}, step {battle['step']}: orders given.", flush=True)


def play(api, slug):
    game = f"campaigns/{slug}/"
    while (status := api.get(game))["phase"] != "ended":
        try:
            take_a_turn(api, game, status)
        except HTTPError as error:
            if error.code not in (409, 412):  # The game moved on while we thought: look again.
                raise
        time.sleep(POLL_SECONDS)
    print(f"The campaign has ended. Winner: {status['result']['winner'] or 'nobody'}.")


if __name__ == "__main__":
    if len(sys.argv) != 3 or "ADMIRALTY_TOKEN" not in os.environ:
        sys.exit(__doc__)
    client = Api(sys.argv[1], os.environ["ADMIRALTY_TOKEN"])
    try:
        play(client, join(client, sys.argv[2]))
    except HTTPError as refusal:
        sys.exit(f"{refusal.url}: {refusal.code} {refusal.read().decode()}")
    except OSError as fault:
        sys.exit(f"{sys.argv[1]} cannot be reached: {fault}")
