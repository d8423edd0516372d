"""Moved to prompt.py."""

from canary.review.prompt import change_variables as change_variables
from canary.review.prompt import neutral_title as neutral_title
