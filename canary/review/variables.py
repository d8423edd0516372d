"""Moved to prompt.py."""

from canary.review.prompt import neutral_title as neutral_title
