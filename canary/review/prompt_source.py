"""Moved to prompt.py."""

from canary.review.prompt import PromptSource as PromptSource
from canary.review.prompt import default_prompt as default_prompt
from canary.review.prompt import read_prompt as read_prompt
