import pytest

from support.golden import assert_golden


@pytest.mark.parametrize("ruleset", ["finnish", "plain", "mini"])
def test_golden(ruleset):
    assert_golden(ruleset)
