"""A reply from a moderator who has no faction."""

from backbone.errors import Refused
from campaign.services import messages, press, spectators
from mailroom.inbound.answers import Answer, Reply
from mailroom.letters import layout, receipts
from mailroom.models import IncomingMail
from mailroom.reading.letter import Written
from players.models import User
from players.replies import ReplyTarget
from rulebook.orders.chronicle import Publish, Spectators, Unpublish
from rulebook.orders.immediate import Tell
from rulebook.orders.parser import parsed_from
from rulebook.orders.submission import check_command_count

Command = Tell | Publish | Unpublish | Spectators


def answer(reply: Reply, written: Written, now: ReplyTarget) -> Answer:
    parsed = parsed_from(written.meant)
    commands = [line.order for line in parsed.lines if isinstance(line.order, Command)]
    if not commands or len(commands) < len(parsed.lines) or parsed.problems:
        raise Refused(
            'A moderator with no faction can send only lines such as TELL ALL "text", and for'
            ' the gazette PUBLISH "text".'
        )
    check_command_count(commands)
    done = dict.fromkeys(_obey(reply.token.user, now.game, command) for command in commands)
    blocks = [*map(layout.paragraph, done), *receipts.skipped(written.skipped)]
    return Answer(IncomingMail.Fate.ACCEPTED, blocks, now)


def _obey(moderator: User, slug: str, command: Command) -> str:
    match command:
        case Tell(whom=whom, message=text):
            messages.send_message(moderator, slug, whom, text)
            return "Your message is sent."
        case Publish(text=text, anonymously=anonymously):
            piece = press.publish(moderator, slug, text, "anonymous" if anonymously else None)
            return press.receipt(piece)
        case Unpublish():
            taken = press.withdraw(moderator, slug)
            return "Your column is taken back." if taken else "You had no column waiting."
        case Spectators(answer=said):
            return spectators.answer(moderator, slug, said == "yes").in_words()
