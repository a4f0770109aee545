"""Names and tags for factions that have not chosen their own."""

from collections.abc import Container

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


def free_banner(tags_taken: Container[Tag]) -> tuple[Tag, str]:
    """A tag that is not taken, and a name to go with it."""
    return next((Tag(tag), name) for tag, name in _BANNERS.items() if tag not in tags_taken)
