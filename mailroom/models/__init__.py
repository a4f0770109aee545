from mailroom.models.incoming import IncomingMail, Mailbox, Question, Trial
from mailroom.models.outgoing import Bounce, Dispatch, Letter, MailPreference, new_message_key

__all__ = [
    "Bounce",
    "Dispatch",
    "IncomingMail",
    "Letter",
    "MailPreference",
    "Mailbox",
    "Question",
    "Trial",
    "new_message_key",
]
