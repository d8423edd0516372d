"""A reviewer's text -> a review."""
