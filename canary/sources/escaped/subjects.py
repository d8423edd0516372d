"""What the first line of a commit says about it."""

import re
from typing import Literal

Claim = Literal["fix", "hint"]

_FIX = re.compile(
    r"(?i)\b((hot|bug)?fix(e[sd]|ing|up)?\b(?!:? #\d+\W*$)|(bugs?|crash\w*|panic\w*|regression|broken?|wrong(ly)?"
    r"|incorrect(ly)?|oops|forgot\w*|leak\w*|deadlock|npe|segfault|(add|handl)\w* missing|(don'?t|not) break)\b)"
    r"|(?-i:[a-z](Error|Exception))\b"
)
# These say as much without the word.
_MENDS = re.compile(
    r"(?i)\b(correct(ly)?|not work(ing)?|now works)\b"
    r"|(^\W*|: )(avoid|prevent|guard|catch|handle|don'?t|do not|make sure)(s|e?d)?\b(?!.*\b(potential|possible|return))"
    r".*\b(errors?|exceptions?|nil|null|none|undefined|out of (range|bounds))\b"
)
_HINT = re.compile(
    r"(?i)#\d|\b(correct\w*|proper\w*|prevent\w*|avoid\w*|missing|handl(e[sd]?|ing)|ensur\w+|guard\w*|check\w*|don'?t|not"
    r"|errors?|fail\w*|null|nil|none|undefined|empty|typo|race|issue|sure)\b"
)
# A small fix of nothing in particular is polish as often as not.
_DOUBT = re.compile(r"(?i)^[\W\d]*(\w+ )?(minor|small|little|tiny) (bug ?)?fix(es)?( on| for)?[\W\d]*$")
_OTHER_WORK = re.compile(
    r"(?i)^\W*(feat(ure)?|style|chore|tests?|build|ci|perf|revert\w*|wip)\b"
    r"|^\W*(add|implement)(ed|s)?\b(?! .*(missing|check))"
    r"|\b(\w*lint\w*|mypy|pyright|flake8?|pep-?8|ruff|\w+stan|phpcs|styleci|clippy|vet|shellcheck|sonar\w*|prettier|gofmt"
    r"|types|typings?|typed\w+|proptypes?|type[ -](errors?|hints?|annotations?|check\w*|issues?|alias\w*)|tsc?"
    r"|warnings?|deprecat\w+|flaky|test (fail\w+|errors?)|py(thon)? ?[23][\d.]*|go ?1\.\d+"
    r"|fix\w* ((?!(and|add\w*|with) )[\w-]+ ){0,4}(py)?tests?|compil\w+ errors?|deps|migrate to|modern|robustness"
    r"|docs?|docstrings?|wording|spelling|grammar|plural\w*|translations?|formatting|whitespace"
    r"|styl(es?|ing)|css|layout|padding|margins?|spacing|align\w*|contrast|width|height|icons?|fonts?|theme"
    r"|fix\w* ([\w-]+ )?build(?!\S*\w)|in (the )?(\w+ )?(tests|logs)|type defs?|possibly (undefined|null|unbound)"
    r"|colou?rs?|dark mode|ci|(improve[ds]?|better) (error|log|message)(s|ging)?(?! handling)"
    r"|refactor\w*|rewrite|clean[ -]?up|simplif\w+|renam\w+|tweak\w*|performance|optimi[sz]\w+|unnecessary|unneeded"
    r"|redundant|unused|upgrade[ds]?|bump\w*|compatib\w+|support)\b"
)
# Many teams head every small change with "fix". These words tell a failure from a change of mind.
_FAILURE = re.compile(
    r"(?i)\b(bugs?|crash\w*|panic\w*|regress\w+|broken?|wrong(ly)?|incorrect(ly)?|leak\w*|deadlock|race|npe|segfault"
    r"|fail\w*|errors?|exceptions?|cannot|can'?t|doesn'?t|(?<!\bdo )(?<!should )not|undefined|null|nil|missing|again"
    r"|typo|forgot\w*)\b|(?-i:[a-z](Error|Exception))\b"
)
# These tell a failure that nobody could have wanted.
_CRASH = re.compile(
    r"(?i)\b(bugs?|crash\w*|panic\w*|leak\w*|deadlock|race|npe|segfault|errors?|exceptions?|undefined|null|nil)\b"
    r"|(?-i:[a-z](Error|Exception))\b"
)
_CHOICE = re.compile(
    r"(?i)\b(allow\w*|prefer|prioriti[sz]e|hid(e|den)|suppress|improve[ds]?|treat|restrict\w*|relax|limit|clamp"
    r"|(in)?sensitive|conditionally|optional(ly)?|change|expand|increase|decrease|reduce|by default|(en|dis)able"
    r"|(?<!n't )(add|remove)(?! .*(check|guard|test)))\b"
)
_RESHUFFLE = re.compile(
    r"(?i)\b(mov(e[ds]?|ing)|renam\w+|refactor\w*|convert\w*|extract\w*|split|clean\w*|simplif\w+|\w*lint\w*|flake8"
    r"|chore)\b"
)


def claim_of(subject: str) -> Claim | None:
    """How plainly a commit's first line says that something was wrong."""
    if _OTHER_WORK.search(subject) or (_CHOICE.search(subject) and not names_failure(subject)):
        return None
    if _FIX.search(subject):
        return "hint" if _DOUBT.search(subject) else "fix"
    return "fix" if _MENDS.search(subject) else "hint" if _HINT.search(subject) else None


def names_failure(subject: str) -> bool:
    return bool(_FAILURE.search(subject))


def is_reshuffle(subject: str) -> bool:
    """Whether a commit says that it only moves or tidies code."""
    return bool(_RESHUFFLE.search(subject))


def names_crash(subject: str) -> bool:
    return bool(_CRASH.search(subject)) and not _CHOICE.search(subject)
