import resource
import signal

import pytest

from canary.system.errors import UsageError
from canary.system.limits import bounded
from canary.system.validation import parse_yaml

DOUBLING = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[" * 500 + "]" * 500, "nests over 100 levels"),
        ("- " * 200_000 + "x", "nests over 100 levels"),
        (DOUBLING, "aliases stand for over 1,000,000"),
        ("rule: &rule {not: *rule}", r"with \*rule, .* inside its own anchor"),
        ("rule: *unknown", "not valid YAML: found undefined alias"),
    ],
    ids=["brackets", "dashes", "doubling", "cycle", "unknown"],
)
def test_yaml_that_would_exhaust_the_stack_or_the_memory_is_refused(text, said):
    with pytest.raises(UsageError, match=f"^mine.yaml: .*{said}"):
        parse_yaml(text, "mine.yaml")


def test_ordinary_anchors_and_merges_are_read():
    text = "base: &base {model: &model m, top_p: 1}\nreview: {<<: *base, fallback: *model}\n"
    assert parse_yaml(text, "mine.yaml")["review"] == {"model": "m", "top_p": 1, "fallback": "m"}


def test_bounds_end_with_their_block_so_that_no_child_inherits_them():
    before = resource.getrlimit(resource.RLIMIT_DATA)
    with pytest.raises(KeyError), bounded():
        raise KeyError
    assert resource.getrlimit(resource.RLIMIT_DATA) == before
    assert signal.getitimer(signal.ITIMER_VIRTUAL)[0] == 0
