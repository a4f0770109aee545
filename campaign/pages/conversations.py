"""A player's messages, sorted into conversations for the Diplomacy page."""

from dataclasses import dataclass, field

from django.utils.text import capfirst

from campaign.services.messages import (
    AS_MODERATOR,
    EVERYONE,
    MODERATOR,
    Dispatch,
    conversation_path,
)
from campaign.services.reports import CampaignStatus
from rulebook.strategy.wording import listed


@dataclass
class Conversation:
    id: str
    label: str  # in the list
    title: str  # over the messages
    path: str
    dispatches: list[Dispatch] = field(default_factory=list)

    @property
    def unread(self) -> int:
        return sum(dispatch.unread for dispatch in self.dispatches)

    @property
    def last_id(self) -> int:
        return self.dispatches[-1].id if self.dispatches else 0

    @property
    def is_of_several(self) -> bool:
        return self.id == EVERYONE or "+" in self.id

    @property
    def may_be_replied_to(self) -> bool:
        return self.id != EVERYONE and not all(dispatch.yours for dispatch in self.dispatches)


def conversations_of(
    status: CampaignStatus,
    dispatches: list[Dispatch],
    moderator: str,
    asked: str,
    *,
    moderating: bool,
) -> dict[str, Conversation]:
    """By id, in an order that no message changes. `moderator` is their name in words.

    `asked` is the one to be shown, which may be of several factions that have yet to talk.
    """
    titles: dict[str, str] = {seat.tag: f"{seat.name} ({seat.tag})" for seat in status.seats}
    titles |= {EVERYONE: "Everyone", MODERATOR: capfirst(moderator)}
    labels = {EVERYONE: "Everyone", MODERATOR: "Moderator"}
    ids = [EVERYONE, *(seat.tag for seat in status.seats if seat.tag != status.you)]
    several = set(asked.split("+"))
    is_new = status.you and len(several) > 1 and several <= set(ids[1:])
    if status.moderator and not moderating:
        ids.append(MODERATOR)

    def begun(id: str) -> Conversation:
        if "+" in id:
            title = f"{listed(id.split('+'))} together"
            return Conversation(
                id, id.replace("+", " + "), title, conversation_path(status.slug, id)
            )
        other = id.removeprefix(AS_MODERATOR)
        role = ", with you as moderator" if other != id else ""
        label = labels.get(other, other) + (" (as moderator)" if role else "")
        return Conversation(id, label, titles[other] + role, conversation_path(status.slug, id))

    found = {id: begun(id) for id in dict.fromkeys([*ids, *(d.conversation for d in dispatches)])}
    if is_new and asked not in found:
        found[asked] = begun("+".join(sorted(several)))
    for dispatch in dispatches:
        found[dispatch.conversation].dispatches.append(dispatch)
    return found


def most_pressing(conversations: dict[str, Conversation]) -> Conversation:
    """The latest with something unread, or else the latest."""
    return max(conversations.values(), key=lambda each: (each.unread > 0, each.last_id))
