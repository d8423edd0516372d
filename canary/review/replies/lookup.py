"""Moved to scanning.py."""

from canary.review.replies.scanning import dig as dig
from canary.review.replies.scanning import items as items
