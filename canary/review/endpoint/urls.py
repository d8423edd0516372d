"""Moved to settings.py."""

from canary.review.settings import shown_url as shown_url
