"""From a push or a commit to the reviewers that must be compared."""
