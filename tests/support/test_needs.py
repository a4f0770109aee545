import pytest

from tests.support import needs

SKIPPED, FAILED = pytest.skip.Exception, pytest.fail.Exception


@pytest.mark.parametrize(
    ("everything", "no_samples", "outcome"),
    [("", "", SKIPPED), ("1", "", FAILED), ("1", "1", SKIPPED)],
)
def test_a_missing_sample_fails_only_where_it_was_expected(
    everything, no_samples, outcome, monkeypatch
):
    monkeypatch.setenv("ADMIRALTY_TEST_EVERYTHING", everything)
    monkeypatch.setenv("ADMIRALTY_TEST_NO_SAMPLES", no_samples)
    with pytest.raises((SKIPPED, FAILED)) as ending:
        needs.read_sample("absent.json")
    assert ending.type is outcome
