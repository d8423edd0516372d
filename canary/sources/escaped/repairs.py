"""Telling the repair of a bug that a reader could have seen from everything else that gets called a fix."""

import re
from collections import Counter
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import pairwise

from canary.model.lines import differences
from canary.plant.scope import Skipped
from canary.plant.source import has_word
from canary.sources.escaped.subjects import Claim, is_reshuffle, names_crash, names_failure
from canary.sources.escaped.tokens import Code, Token

MAX_LINES = 12
MAX_WORDS = 50
MAX_SPREAD = 20  # lines

_EXITS = {"return", "break", "continue", "raise", "throw", "next", "await", "defer", "finally", "with"}
_ABSENCE = {"?.", "?->", "&.", "??", "nil", "null", "nullptr", "NULL", "None", "undefined", "isset", "empty", "len"}
_GUARDS = _ABSENCE | {"if", "unless", "elif", "?", "&&", "||", "and", "or", "not", "!", "try", "rescue", "get"}
_OPERATORS = {"&&", "||", "and", "or", "!", "not", "==", "!=", "<", "<=", ">", ">=", "min", "max", "await", "return"}
_IDLE_CALLS = {"useCallback", "useMemo", "ConfigureAwait"}
_FEW_WORDS = 4
_DEFINES = {"def", "func", "fn", "fun", "function", "class", "sub", "defn"}
_EVERYDAY = (
    _EXITS
    | _GUARDS
    | {"else", "then", "end", "is", "in", "as", "of", "for", "let", "var", "const", "val", "new", "this", "self"}
    | {"catch", "except", "typeof", "instanceof", "isinstance", "length", "min", "max", "err", "e", "ok", "_"}
    | {"true", "false", "True", "False", "0", "1", '""', "str", "int", "Number", "String", "close", "Close"}
)
_BRACKETS = {"(", ")", "{", "}"}
_PROSE = '"some words"'
_RETURNS_ERROR = re.compile(r"return (nil )?(errors \. New|fmt \. Errorf|(\w+ \. )?([Ee]rr(or)?[A-Z]|New\w*Error))")
_SQL = re.compile(r"\b(SELECT|WHERE|FROM|AND)\b")


def is_name(word: str) -> bool:
    return word.isidentifier() and word not in _EVERYDAY


def meaning(tokens: list[Token]) -> list[str]:
    """The same for two pieces of code that differ only in comments, wording, layout, types and looks."""
    words = (_plain(token) for token in tokens if token.role in ("code", "string"))
    return [word for word in words if word not in (";", ",")]


def _plain(token: Token) -> str:
    if token.role != "string":
        return token.text
    text = re.sub(r"[\s\"'`]+", " ", token.text).strip()
    return _PROSE if re.search(r"[^\W\d]{2}[,.:]? [^\W\d]+\b", text) and not _SQL.search(text) else f'"{text}"'


@dataclass(frozen=True)
class Hunk:
    old: range
    """0-based lines before the fix."""
    lines: list[str]
    """What replaces them, less any comment that the fix wrote."""
    before: list[Token]
    after: list[Token]

    def changed(self, role: str) -> set[str]:
        old, new = ({token.text for token in side if token.role == role} for side in (self.before, self.after))
        return old ^ new


@dataclass(frozen=True)
class Repair:
    """What a fix did in one place."""

    buggy: Code
    hunks: list[Hunk]
    """From the first that changes what the code does to the last."""
    others: list[Hunk]

    @cached_property
    def words(self) -> tuple[list[str], list[str]]:
        """Those that it takes out, and those that it puts in."""
        old, new = ([word for hunk in self.hunks for word in meaning(getattr(hunk, side))] for side in _SIDES)
        steps = [step[1:] for step in SequenceMatcher(None, old, new, False).get_opcodes() if step[0] != "equal"]
        return [word for a, b, _, _ in steps for word in old[a:b]], [word for _, _, a, b in steps for word in new[a:b]]

    @property
    def supports(self) -> list[Hunk]:
        """The changes to imports that go with it."""
        names = {word for words in self.words for word in words if word.isidentifier()}
        return [hunk for hunk in self.others if names & set(re.findall(r"\w+", " ".join(hunk.changed("import"))))]

    @property
    def only_adds(self) -> bool:
        return not self.words[0] and not self._moves_code

    @property
    def swaps_names(self) -> bool:
        """Whether all that it does is to put names or strings in the place of others."""
        return all(self.words) and all(is_name(word) or word[0] in '".' for side in self.words for word in side)

    def repeats(self, other: "Repair") -> bool:
        """Whether both make one change. To replace a name or a string in several places is mostly to rename it."""
        return self.words == other.words and not any(word.isidentifier() or word[0] == '"' for word in self.words[0])

    def check_shape(self, claim: Claim) -> None:
        """Raises Skipped unless this is one small change to logic."""
        if self.hunks[-1].old.stop - self.hunks[0].old.start > MAX_SPREAD:
            raise Skipped("in several places")
        if sum(map(self._size, self.hunks)) > MAX_LINES:
            raise Skipped("too large")
        removed, added = self._bare
        if len(removed) + len(added) > MAX_WORDS:
            raise Skipped("too large")
        if any(hunk.changed("markup") for hunk in self.hunks):
            raise Skipped("looks")
        if any("PropTypes" in meaning(hunk.before) for hunk in self.hunks):
            raise Skipped("only types")
        if self._is_idle:
            raise Skipped("the same behaviour")
        if self._changes_what_is_thrown:
            raise Skipped("another kind of error")
        if _DEFINES & (set(added) - set(removed)):
            raise Skipped("a feature")
        if _is_renaming(self.hunks):
            raise Skipped("a new name")
        self._check_logic(claim)

    def _check_logic(self, claim: Claim) -> None:
        removed, added = self._bare
        if self._changes_values and not self._is_other_key and not (claim == "fix" and self.corrects_text):
            raise Skipped("only values")
        if not added and not self._moves_code and not set(removed) <= {"!", "not", "-", "+", "1", "&", "*"}:
            raise Skipped("only removes")
        if not added and not removed and not self._moves_code:
            raise Skipped("only layout")

    def check_evident(self, claim: Claim, is_tested: bool, in_view: str) -> None:
        """Raises Skipped unless the fix is one that a reader of the bug's diff could have asked for.

        The more a fix needs that the diff does not show, the likelier it is a feature, or a fact about the world.
        """
        removed, added = self._bare
        named = self._named
        unseen = sum(not all(has_word(in_view, it) for it in re.findall(r"\w+", word)) for word in named)
        guards, exits = bool(_GUARDS & set(added)), bool(_EXITS & set(added))
        swaps = bool(removed or self._moves_code) and len(added) <= _FEW_WORDS and len(removed) <= _FEW_WORDS
        if self._flips or (self._checks_absence and not unseen):
            return
        if self._changes_values:
            is_evident = claim == "fix" and not unseen
        elif claim == "hint":
            protects = (guards or exits) and len(removed) <= 1 and len(added) <= 4 * _FEW_WORDS
            is_evident = not unseen and len(named) <= 1 and (protects or (swaps and is_tested))
        elif not self._old:  # It only adds lines, and so does a feature.
            is_evident = unseen <= is_tested + exits and (exits or guards or is_tested or len(self.hunks[0].lines) == 1)
        else:
            wraps = not removed and "(" in self.words[1]
            is_evident = unseen <= 2 * is_tested + (guards or swaps or wraps) + bool(guards or removed)
        if not is_evident:
            raise Skipped("not evident")

    def is_likely(self, subject: str) -> bool:
        """Whether the message names a failure, or the change is of a kind that mostly mends one."""
        is_slip = all(0 < len(words) <= _FEW_WORDS for words in self._bare) and not self._changes_values
        return self.is_sure(subject) or (not self.corrects_text and (is_slip or names_failure(subject)))

    def is_sure(self, subject: str) -> bool:
        """Whether the message or the change leaves little doubt that something failed."""
        start = self.hunks[0].old.start
        near = re.findall(r"\w+", "".join(self.buggy.lines[max(start - MAX_SPREAD, 0) : start + MAX_SPREAD]))
        removed, added = map(set, self._bare)
        is_slip = len(removed) == len(added) == 1 and added <= set(near)  # The right name stood close by.
        return not self.corrects_text and (self._flips or self._checks_absence or is_slip or names_crash(subject))

    @cached_property
    def corrects_text(self) -> bool:
        """Whether it changes only a string that a program reads: a path, a pattern or a query."""
        if not self._changes_values or self._is_other_key:
            return False
        old, new = (" ".join(side) for side in self.words)
        strings = (text for hunk in self.hunks for text in hunk.changed("string"))
        is_markup = any(token.role == "markup" for hunk in self.hunks for token in hunk.before)
        is_content = is_markup or _PROSE in old + new or any("\n" in it and not _SQL.search(it) for it in strings)
        is_setting = "://" in (old + new).replace("\\", "") or re.findall(r"\d+", old) != re.findall(r"\d+", new)
        return not is_content and not is_setting

    def check_late(self, fix_subject: str, bug_subject: str) -> None:
        """Raises Skipped if code that served for weeks may have been right, and what was asked of it changed."""
        if names_failure(fix_subject):
            return
        if is_reshuffle(bug_subject):
            raise Skipped("older than the blamed commit")
        if self.only_adds and not _ABSENCE & set(self.words[1]):
            raise Skipped("a later requirement")

    def _size(self, hunk: Hunk) -> int:
        """In lines, less those that are only indented anew."""
        old, new = (
            [line.strip() for line in side] for side in (self.buggy.lines[hunk.old.start : hunk.old.stop], hunk.lines)
        )
        return max(len(old), len(new)) - (Counter(old) & Counter(new)).total()

    @cached_property
    def _bare(self) -> list[list[str]]:
        return [[word for word in words if word not in _BRACKETS] for words in self.words]

    @cached_property
    def _named(self) -> set[str]:
        """The names and literals that it brings to these lines."""
        added = self._bare[1]
        own = {name for name, sign in pairwise(added) if sign in ("=", ":=") and added.count(name) > 1}
        return {word for word in added if re.match(r'[\w"]', word)} - _EVERYDAY - own - set(self._old)

    @property
    def _flips(self) -> bool:
        """This and the next are seldom anything but a bug's fix, whatever the commit says."""
        removed, added = self._bare
        return bool(removed + added) and set(removed + added) <= _OPERATORS

    @property
    def _checks_absence(self) -> bool:
        removed, added = self._bare
        return bool(_ABSENCE & set(added)) and len(removed) <= 1 and len(self._named) <= 1

    @property
    def _is_other_key(self) -> bool:
        removed, added = self._bare
        is_one = len(set(removed)) == len(set(added)) == 1
        return is_one and bool(re.fullmatch(r'"[A-Za-z_]+"' * 2, removed[0] + added[0]))

    @property
    def _is_idle(self) -> bool:
        """Before `&&`, a `!!` keeps a zero off the page."""
        removed, added = self._bare
        is_cast = sorted([removed, added]) == [[], ["!", "!"]] and "&&" not in self._old
        return is_cast or bool(_IDLE_CALLS & (set(added) - set(self._old)))

    @property
    def _changes_what_is_thrown(self) -> bool:
        """Whether the code fails in the same cases as before, and only the error is another."""
        sides = [meaning(getattr(hunk, side)) for hunk in self.hunks for side in _SIDES]
        if all(_RETURNS_ERROR.match(" ".join(side)) and side.count("return") == 1 for side in sides):
            return True
        is_class = (word == "new" or word[0].isupper() for words in self.words for word in words)
        return all(side[:1] in (["throw"], ["raise"]) for side in sides) and all(is_class)

    @cached_property
    def _changes_values(self) -> bool:
        """Whether it changes only literals. An index or a bound that is one out does not count."""
        words = {word for side in self.words for word in side} - _BRACKETS
        values = {word for word in words if word[0] == '"' or word[0].isdigit()}
        is_bound = values <= {"0", "1"} and {"[", "<", ">", "range", "len", "length"} & set(self._old)
        return bool(values) and not is_bound and words <= {*values, *"+:=[].", "=>"}

    @cached_property
    def _old(self) -> list[str]:
        return [word for hunk in self.hunks for word in meaning(hunk.before)]

    @cached_property
    def _moves_code(self) -> bool:
        return any(_is_reindented(self.buggy, hunk) for hunk in self.hunks)


_SIDES = "before", "after"


def read_repairs(buggy: Code, fixed: Code) -> list[Repair]:
    """One for each place where the code does something else than before."""
    hunks = []
    for found in differences(buggy.lines, fixed.lines):
        old, new = buggy.tokens(found.old), fixed.tokens(found.new)
        if any(token.role != "comment" for token in old + new):
            known = {token.text for token in old}
            written = [token for token in new if token.role == "comment" and token.text not in known]
            hunks.append(Hunk(found.old, fixed.without(written, found.new), old, new))
    places: list[slice] = []
    for number, hunk in enumerate(hunks):
        if meaning(hunk.before) != meaning(hunk.after) or _is_reindented(buggy, hunk):
            is_near = places and hunk.old.start - hunks[places[-1].stop - 1].old.stop <= MAX_SPREAD
            places.append(slice(places.pop().start if is_near else number, number + 1))
    return [Repair(buggy, hunks[place], hunks[: place.start] + hunks[place.stop :]) for place in places]


def _is_reindented(buggy: Code, hunk: Hunk) -> bool:
    return buggy.path.endswith(".py") and buggy.moves_statement(hunk.old, hunk.lines)


def _is_renaming(hunks: list[Hunk]) -> bool:
    """Whether one name became another, both where it is set and where it is used."""
    old, new = ([word for hunk in hunks for word in meaning(getattr(hunk, side))] for side in _SIDES)
    swaps = {(was, now) for was, now in zip(old, new, strict=False) if was != now}
    assigned = {name for name, sign in pairwise(old) if sign in ("=", ":=")}
    tokens = (token for hunk in hunks for token in hunk.before)
    assigned |= {name.text for name, sign in pairwise(tokens) if (sign.text, sign.role) == (":", "type")}
    return (
        len(old) == len(new)
        and bool(swaps)
        and all(was in assigned and old.count(was) > 1 and was not in new for was, _ in swaps)
    )
