import pytest

from benchmarks import report_mail
from benchmarks.letter_sizes import MOST_WORDS
from rulebook.strategy.options import CampaignOptions


@pytest.mark.lengthy
def test_the_reports_of_a_wars_first_turns_keep_to_their_length(transactional_db, settings):
    """The benchmark has more turns and seeds, and the heights."""
    settings.MAIL_IS_SET_UP = True
    sent = report_mail.reports_of(0, CampaignOptions(battles="auto"), report_mail.suggested)
    for each in sent:
        assert len(each.mail.body.split()) <= MOST_WORDS
        if len(each.view.fleets) >= 20:
            return
    pytest.fail("No faction came to 20 fleets.")
