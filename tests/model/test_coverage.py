import pytest

from mkdocs_reforge.model.coverage import Tally


@pytest.mark.parametrize(
    ("hit", "found", "rate", "tone"),
    [
        (0, 0, "-", "neutral"),
        (0, 5, "0.0%", "poor"),
        (1, 100_000, "0.1%", "poor"),
        (1, 16, "6.2%", "poor"),
        (3, 4, "75.0%", "fair"),
        (8996, 10_000, "90.0%", "good"),
        (99_999, 100_000, "99.9%", "good"),
        (5, 5, "100.0%", "good"),
    ],
)
def test_rates_round_as_in_genhtml(hit, found, rate, tone):
    assert (Tally(hit, found).rate, Tally(hit, found).tone((75, 90))) == (rate, tone)
