"""A design's problems are worded for its file. The designer has controls, and names those."""

import re

from rulebook.ships.races import RACES

_PARTS = {
    part.type: part.name
    for race in RACES.values()
    for edition in (race, *race.editions.values())
    for part in edition.parts.values()
}
_ENTRY = re.compile(rf"system (\d+) \(({'|'.join(_PARTS)})\)")
_QUOTED_OR_KEY = re.compile(r'"[^"]*"|\b[a-z]+(?:_[a-z]+)+\b')
_REWORDED = {
    "give salvos or er_salvos": "raise Salvos or ER salvos",
    "needs an entry and id of its own": "needs a Count of 1 and an Id of its own",
    "so name one with magazine": "so type the Id of one under Magazine",
    "leave out thrust": "set Thrust to 0",
    "leave out ftl": "untick FTL drive",
    'must be a whole number, not ""': "needs a number",
}
LABELS = {"er": "Extended range", "er_salvos": "ER salvos", "splaarg_rules": "Figures"}


def for_the_designer(problem: str) -> str:
    for in_a_file, on_the_page in _REWORDED.items():
        problem = problem.replace(in_a_file, on_the_page)
    problem = _ENTRY.sub(lambda entry: f"{_PARTS[entry[2]]} (no. {entry[1]})", problem, count=1)
    return _QUOTED_OR_KEY.sub(lambda word: _label(word[0]), problem)


def _label(word: str) -> str:
    """A word that is no key of a design file is the player's own, and stays as typed."""
    return LABELS.get(word) or _PARTS.get(word, word)
