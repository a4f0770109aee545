"""Names and tags for factions that have not chosen their own."""

from collections.abc import Collection, Container

from rulebook.orders.names import matches
from rulebook.terms import Tag

_BANNERS = {
    "AUR": "Auric League",
    "BOR": "Boreal Union",
    "CAS": "Cassian States",
    "DRA": "Draconis March",
    "EMB": "Ember Combine",
    "FAR": "Farside Republic",
    "GAL": "Galleon Company",
    "HES": "Hesperian Crown",
    "IRO": "Iron Concord",
    "JAD": "Jade Protectorate",
    "KEE": "Keelward Clans",
    "LYR": "Lyran Assembly",
    "MAR": "Marchland Pact",
    "NAD": "Nadir Syndicate",
    "ORI": "Orion Charter",
    "PAL": "Palisade Worlds",
    "QUA": "Quarrymen's Guild",
    "RIM": "Rimward Alliance",
    "SAB": "Sable Dominion",
    "TID": "Tidewater Federation",
    "UMB": "Umbral Court",
    "VES": "Vesper Regency",
    "WAY": "Wayfarer Convoy",
    "XEB": "Xebec Free Ports",
    "YON": "Yonder Colonies",
    "ZEN": "Zenith Directorate",
    "ASH": "Ashen Principality",
    "COR": "Corona Cantons",
    "HAL": "Halo Commonwealth",
    "LOD": "Lodestar Mandate",
    "PER": "Perihelion Trust",
    "SPI": "Spinward Marches",
}


def free_banner(tags_taken: Container[Tag], names_taken: Collection[str] = ()) -> tuple[Tag, str]:
    """A tag and a name that are not taken, and that go together if they can."""
    tag = next(tag for tag in _BANNERS if tag not in tags_taken)
    names = (_BANNERS[tag], *reversed(_BANNERS.values()))
    return Tag(tag), next(name for name in names if not matches(name, names_taken))
