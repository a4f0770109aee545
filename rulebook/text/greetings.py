"""How letters open and close, in the languages that we have met."""

import re

_COURTESY = re.compile(
    r"(?:hi|hello|hey|dear|good \w+|greetings|thanks|thank you|cheers|(?:\w+ )?regards"
    r"|(?:all the )?best|yours|sent from|hallo|liebe\w?|(?:\w+ ){0,2}gr[uü](?:ß|ss)\w*|danke"
    r"|bonjour|salut|merci|cordialement|hola|saludos|gracias|ciao|saluti|olá|hej|groet\w*"
    r"|привет|спасибо|你好|谢谢|こんにちは)\b[^\"]*",
    re.IGNORECASE,
)


def is_courtesy(line: str) -> bool:
    """A greeting or a sign-off, which shows that the text around it is a letter."""
    return _COURTESY.fullmatch(line) is not None
