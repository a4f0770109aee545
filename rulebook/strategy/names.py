"""Names for stars and new ships."""

from collections.abc import Container, Sequence

from rulebook.dice import Dice

STARS = """
Acamar Achernar Acrux Adhara Albireo Alcor Alcyone Aldebaran Algieba Algol Alhena Alioth Alkaid
Almach Alnair Alnilam Alnitak Alphard Altair Aludra Ankaa Antares Arcturus Arneb Ascella Atria Avior
Bellatrix Canopus Capella Caph Castor Celaeno Chara Cursa Dabih Deneb Denebola Diphda Dubhe Electra
Elnath Eltanin Enif Errai Fomalhaut Furud Gacrux Gienah Gomeisa Hadar Hamal Homam Izar Jabbah Kaus
Keid Kochab Kraz Lesath Maia Markab Matar Mebsuta Megrez Meissa Menkar Merak Merope Mimosa Mintaka
Mira Mirach Mirfak Mirzam Mizar Naos Nashira Nekkar Nihal Nunki Peacock Phact Phecda Pherkad Polaris
Pollux Porrima Procyon Propus Rana Regulus Rigel Rotanev Ruchbah Sabik Sadr Saiph Sargas Sarin
Scheat Schedar Segin Shaula Sheliak Sirius Skat Spica Subra Suhail Syrma Talitha Tarazed Taygeta
Tejat Thuban Turais Vega Wasat Wezen Yildun Zaniah Zaurak Zosma
""".split()  # noqa: SIM905

SHIPS = """
Adamant Alert Anvil Ardent Argent Audacious Aurora Basilisk Beacon Blizzard Boreas Bramble Brazen
Bulwark Candour Caprice Cinder Clarion Comet Concord Constant Corsair Cutlass Cyclone Daring
Dauntless Daybreak Defiance Diligent Dragonfly Eager Eclipse Ember Endeavour Equinox Fearless
Firebrand Flint Foresight Fortitude Foxglove Gale Gallant Garnet Goshawk Granite Griffin Harbinger
Hardy Harrier Havoc Hotspur Hurricane Implacable Intrepid Ironwood Juniper Keen Kestrel Lantern
Lodestar Loyal Lynx Maelstrom Marlin Meridian Merlin Meteor Monsoon Nettle Nightjar Nimble Nomad
Obsidian Onset Paladin Patience Peregrine Phoenix Quarrel Quicksilver Rampart Raven Redoubt
Relentless Resolute Saltire Scimitar Sentinel Shrike Sirocco Solstice Squall Stalwart Steadfast
Sunrise Talisman Tempest Tenacious Thistle Thunderer Tireless Trident Undaunted Valiant Vesper Vigil
Viper Wayfarer Whirlwind Wildfire Wolfhound Wyvern Zealous Zenith Zephyr
""".split()  # noqa: SIM905

_COMPANIONS = ("", " Minor", " Major", " Prime", " Reach", " Deep")


def star_names(count: int, dice: Dice) -> list[str]:
    names: list[str] = []
    for suffix in _COMPANIONS[: count // len(STARS) + 1]:
        names += [star + suffix for star in dice.shuffled(STARS)]
    return names[:count]


def ship_name(navy_names: Sequence[str], in_use: Container[str], dice: Dice) -> str:
    """Its navy's names go first, at random: in their order they would count its ships (C4)."""
    free = [name for name in navy_names if name not in in_use]
    return dice.choice(free or [name for name in SHIPS if name not in in_use] or SHIPS)
