"""Puts the gate's questions to reviewers, within a budget, and remembers the answers."""
