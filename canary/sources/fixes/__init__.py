"""Turning a bug-fix commit into pinned cases."""
