"""The crew's plan: stand and fire on the bridge, and leave it only to shut the catwalk."""

from collections.abc import Iterator

from computer.assault import catwalk
from computer.assault.situation import Situation
from rulebook.assault.state import Group


def goals(situation: Situation) -> Iterator[tuple[Group, Group]]:
    posts = catwalk.posts(situation)
    for group in situation.groups:
        if post := posts.get(group.number):
            yield group, Group(group.number, "square", post, catwalk=True)
        elif situation.on_bridge(group):
            yield group, Group(group.number, "hold")
        else:
            yield group, Group(group.number, "bridge", catwalk=catwalk.is_clear(situation, group))
