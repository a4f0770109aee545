"""The ODDS command, which is answered by a letter of its own."""

from advice import odds_requests
from advice.questions import ImaginedQuestion, PendingQuestion
from backbone.errors import ServiceError
from computer.advice.imagining import read_classes
from players.models import User
from rulebook.orders.immediate import Odds, OddsFor
from rulebook.orders.names import Refusal
from tactical.services import odds_command


@odds_command.answers_odds
def ask(player: User, slug: str, command: Odds | OddsFor, act: bool) -> str:
    question: odds_requests.Question = PendingQuestion()
    if isinstance(command, OddsFor):
        classes = read_classes(command.classes or "")
        question = ImaginedQuestion(command.ships, command.place, classes, command.race or "human")
    try:
        if not act:
            posed = odds_requests.pose(player, slug, question)
            return f"Saving this asks for the odds: {posed.title}."
        asked = odds_requests.ask(player, slug, question, by_mail=True)
    except ServiceError as error:
        raise Refusal(error.message.rstrip(".")) from None
    return f"The odds will follow in a letter of their own: {asked.title}."
