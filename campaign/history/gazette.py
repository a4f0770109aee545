"""An edition of the gazette as it is printed. It is the same for every reader (C40)."""

from typing import Literal

from msgspec import Struct

from campaign.history.gate import Reader
from campaign.models import Press
from rulebook.strategy.events import verdict
from rulebook.strategy.wording import listed
from rulebook.terms import Tag

TAKEN_DOWN = "The moderator has taken this down."


class Article(Struct):
    headline: str
    text: str


class PressPiece(Struct):
    id: str
    edition: int
    by: Literal["faction", "anonymous", "moderator"]
    faction: Tag | None  # if it is signed
    byline: str
    text: str
    taken_down: bool


class Gazette(Struct):
    turn: int
    dateline: str  # what its news is, and how old
    news_of: int | None  # the turn that its articles tell of
    articles: list[Article]
    press: list[PressPiece]

    @property
    def is_empty(self) -> bool:
        return not (self.articles or self.press)


def gazette_of(reader: Reader, turn: int) -> Gazette:
    articles = [Article(story.headline, story.text) for story in reader.stories(turn)]
    if turn == 0:
        articles.insert(0, _outbreak(reader))
    if turn == reader.campaign.latest_edition and reader.result:
        articles.insert(0, _peace(reader))
    printed = reader.campaign.press.filter(edition=turn).select_related("author")
    press = sorted(map(piece_of, printed), key=_place_on_the_page)
    return Gazette(turn, _dateline(reader, turn), reader.news_turn(turn), articles, press)


def piece_of(row: Press) -> PressPiece:
    text = TAKEN_DOWN if row.taken_down else row.text
    piece = PressPiece(row.slug, row.edition, "anonymous", None, "Unsigned", text, row.taken_down)
    if row.author is None:
        piece.by, piece.byline = "moderator", "The moderator's column"
    elif row.signed:
        piece.by, piece.faction = "faction", row.author.tag
        piece.byline = f"From {row.author.name} ({row.author.tag})"
    return piece


def as_paragraphs(gazette: Gazette) -> list[str]:
    """For where there is no layout."""
    return [
        *(f"{article.headline}. {article.text}" for article in gazette.articles),
        *(f"{piece.byline}: “{' '.join(piece.text.split())}”" for piece in gazette.press),
    ]


def _place_on_the_page(piece: PressPiece) -> tuple[int, str]:
    """The column, the signed pieces as they came, and then the unsigned in no order."""
    if piece.by == "anonymous":
        return 2, piece.id
    return piece.by == "faction", ""


def _dateline(reader: Reader, turn: int) -> str:
    options, news_of = reader.campaign.options, reader.news_turn(turn)
    if reader.has_full_news:
        is_late = options.publicity != "everything"
        return (
            "That turn's news in full, now that the fog has lifted."
            if is_late
            else "The news in full."
        )
    if options.publicity == "nothing":
        return "No news is public in this campaign, so there is only what people send in."
    if news_of is None:
        return f"Rumours travel slowly. The first will come on turn {options.rumour_delay + 2}."
    return f"Rumours of turn {news_of}, which name no place."


def _outbreak(reader: Reader) -> Article:
    names = listed(faction.name for faction in reader.factions.values())
    return Article("War", f"{names} have ordered their first fleets. Only one side can win.")


def _peace(reader: Reader) -> Article:
    """A resignation that ends the war comes after its last news was written, so it is told here."""
    assert reader.result
    names = {tag: faction.name for tag, faction in reader.factions.items()}
    resigned = [names[each.tag] for each in reader.result.standings if each.resigned]
    how = f" {listed(resigned)} had resigned." if resigned else ""
    return Article("The war is over", verdict(reader.result, names.__getitem__) + how)
