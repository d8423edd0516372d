"""Asking reviewers until the judge can decide, and keeping the record."""
