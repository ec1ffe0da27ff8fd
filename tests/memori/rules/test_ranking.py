import pytest

from memori.rules import Options
from memori.rules.ranking import podium_scores, rank_of, tier_of


def test_tiers_rise_with_the_score_and_the_last_is_for_forty_alone():
    for options in (Options.standard(1), Options(1, 1000, phrase_language="en")):
        tiers = [tier_of(score, options) for score in range(41)]
        assert tiers == sorted(tiers)
        assert set(tiers) == set(range(7))
        assert tiers.count(6) == tiers.count(0) == 1


def test_equal_scores_share_a_rank():
    scores = [7, 7, 5, 0]
    assert [rank_of(score, scores) for score in scores] == [1, 1, 3, 4]


@pytest.mark.parametrize(
    ("scores", "steps"),
    [
        ([9, 8, 7, 6, 5], [9, 8, 7]),
        ([9, 8, 7, 6], [9, 8]),
        ([9, 8, 7], [9]),
        ([9, 9, 9, 8, 1, 1], [9]),
        ([4, 0, 0, 0], [4]),
        ([0, 0], []),
    ],
)
def test_a_podium_neither_holds_the_last_nor_leaves_them_alone_off_it(scores, steps):
    assert podium_scores(scores) == steps
