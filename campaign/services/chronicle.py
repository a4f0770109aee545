"""The commands for press, notes and spectators. See `commands.obey`."""

from campaign.history.gate import Reader
from campaign.models import Faction
from campaign.services import notes, press, spectators
from rulebook.orders import chronicle


def obey(faction: Faction, command: chronicle.ChronicleCommand, *, act: bool) -> list[str]:
    campaign, done = faction.campaign, ""
    match command:
        case chronicle.Publish(text=text, anonymously=anonymously):
            press.check_piece(campaign, faction, text)
            if act:
                done = press.receipt(press.send_in(campaign, faction, text, signed=not anonymously))
        case chronicle.Unpublish():
            press.withdraw_all(faction, act=act)
            done = "Your pieces for the next gazette are taken back."
        case chronicle.WriteNote(subject=subject, text=text):
            note = notes.change_note(Reader(campaign, faction), subject, text, act=act)
            done = f"Your note on {note.name} is saved."
        case chronicle.DeleteNote(subject=subject):
            note = notes.change_note(Reader(campaign, faction), subject, "", act=act)
            done = f"You now have no note on {note.name}."
        case chronicle.Spectators(answer=said) if act and faction.seat.user:
            done = spectators.answer(faction.seat.user, campaign.slug, said == "yes").in_words()
    return [done] if act else []
