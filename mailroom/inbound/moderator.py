"""A reply from a moderator who has no faction."""

from backbone.errors import Refused
from campaign.history.gate import Reader
from campaign.services import enquiries, messages, press, proposals, spectators
from campaign.services.access import campaign_for
from campaign.services.readers import reader_for
from mailroom.inbound.answers import Answer, Reply
from mailroom.letters import layout, receipts
from mailroom.letters.layout import Block
from mailroom.models import IncomingMail
from mailroom.reading.letter import Written
from players.models import User
from players.replies import ReplyTarget
from rulebook.orders.chronicle import Publish, Spectators, Unpublish
from rulebook.orders.enquiries import AskGazette, AskRules, AskStandings
from rulebook.orders.immediate import Tell
from rulebook.orders.names import Refusal
from rulebook.orders.parser import parsed_from
from rulebook.orders.proposals import VoteOnProposal
from rulebook.orders.submission import check_command_count

Enquiry = AskGazette | AskStandings | AskRules
Command = VoteOnProposal | Tell | Publish | Unpublish | Spectators | Enquiry


def answer(reply: Reply, written: Written, now: ReplyTarget) -> Answer:
    parsed = parsed_from(written.meant)
    commands = [line.order for line in parsed.lines if isinstance(line.order, Command)]
    if not commands or len(commands) < len(parsed.lines) or parsed.problems:
        raise Refused(
            'A moderator with no faction can send only lines such as TELL ALL "text", PUBLISH'
            ' "text", UNPUBLISH, SPECTATORS NO, GAZETTE, STANDINGS and RULES.'
        )
    check_command_count(commands)
    moderator, blocks = reply.token.user, list[Block]()
    for command in commands:
        if isinstance(command, Enquiry):
            blocks += _look_up(reader_for(moderator, now.game), command)
        elif (done := layout.paragraph(_obey(moderator, now.game, command))) not in blocks:
            blocks.append(done)
    blocks += receipts.skipped(written.skipped)
    return Answer(IncomingMail.Fate.ACCEPTED, blocks, now)


def _look_up(reader: Reader, enquiry: Enquiry) -> list[Block]:
    try:
        match enquiry:
            case AskGazette(turn=turn):
                sections = [enquiries.gazette_in_words(reader, turn)]
            case AskStandings():
                sections = [enquiries.standings_in_words(reader)]
            case AskRules():
                sections = enquiries.rules_in_words(reader.campaign)
    except Refusal as refusal:
        return [layout.paragraph(f"{enquiry}: {refusal}.")]
    return receipts.sections(sections)


def _obey(
    moderator: User, slug: str, command: Tell | Publish | Unpublish | Spectators | VoteOnProposal
) -> str:
    match command:
        case VoteOnProposal():
            return proposals.obey(campaign_for(moderator, slug), moderator, command, act=True)[0]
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
