"""The ordinary words that say how a sentence is meant. They are folded, as tokens are."""


def words_of(text: str) -> frozenset[str]:
    return frozenset(text.split())


NUMBERS = {
    word: number
    for number, word in enumerate(
        """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
        fifteen sixteen seventeen eighteen nineteen twenty""".split()  # noqa: SIM905
    )
}
ORDINALS = {
    "first": ("1", "st"),
    "second": ("2", "nd"),
    "third": ("3", "rd"),
    "fourth": ("4", "th"),
    "fifth": ("5", "th"),
}
ARTICLES = words_of("the my our")
PROMISES = ("ill", "i will", "we will", "i shall", "we shall", "going to", "i am", "im", "we are")
HOMES = words_of("home homeworld capital")
FLEET_WORDS = words_of("fleet group squadron force flotilla patrol division wing detachment")
# A clause that begins with one of these asks whether, and does not say that.
ASKING = words_of("should is are shall can must has does do would")
# After one of these, "built" or "scrapped" is a wish and not a report.
WISHING = words_of("be is are want like love need get")
SENTENCE_ENDS = words_of(". ; ! ?")

DENIAL = words_of("no not never dont doesnt didnt wont cant cannot shouldnt cancel ignore forget")
DOUBT = words_of(
    "maybe perhaps might may possibly probably could thinking think wondering wonder considering"
    " unsure or kidding joking guess ?"
)
CONDITION = words_of(
    "if unless when whenever until till once provided providing assuming depending otherwise"
    " else except after before later next eventually tomorrow soon"
)
PAST = words_of("did had was last already yesterday moved sent built scrapped fired renamed went")
HEDGES = DENIAL | DOUBT | CONDITION | PAST

# After a verb, these words make a sentence ("Hold on", "Scrap that") and not a fleet's name.
SMALL_WORDS = words_of(
    """a ahead along an and anything at away back every everyone everything fast fire firm for her
    him his in is it its me my needed nothing now of off on our out over please something still
    that the their them then these this those tight to up us wanted with you your
    also cheers ta thank thanks too"""
)
# No sentence ends with one of these.
UNFINISHED = words_of(
    "a an the my our your their to of at in on for with from and but or that if so we is are"
)

_ENDINGS = ("ies", "es", "s", "ing", "ed", "d")


def stems(word: str) -> list[str]:
    """The word, and what it might be without an ending: "moving" gives "move"."""
    found = [word]
    for ending in _ENDINGS:
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) > 1:
            found += [stem, stem + ("y" if ending == "ies" else "e")]
            if stem[-1] == stem[-2]:
                found.append(stem[:-1])
    return [*found, IRREGULAR[word]] if word in IRREGULAR else found


def plurals(word: str) -> list[str]:
    found = [f"{word}s", f"{word}es"]
    return [*found, f"{word[:-1]}ies"] if word.endswith("y") else found


def present_forms(verb: str) -> set[str]:
    """With some that are no words, since only the real ones will ever be met."""
    stem = verb.removesuffix("e")
    return {verb, *plurals(verb), f"{stem}ing", f"{verb}ing", f"{verb}{verb[-1]}ing"}


def participles(verb: str) -> set[str]:
    irregular = {form for form, own in IRREGULAR.items() if own == verb}
    return irregular or {f"{verb.removesuffix('e')}ed", f"{verb}{verb[-1]}ed"}


IRREGULAR = {
    **{"sent": "send", "built": "build", "held": "hold", "bought": "buy", "made": "make"},
    **{"kept": "keep", "brought": "bring", "sold": "sell", "paid": "pay", "given": "give"},
    **{"taken": "take", "laid": "lay", "fought": "fight"},
}
