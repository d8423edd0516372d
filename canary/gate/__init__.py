"""Findings + answer key -> outcome -> decision. Pure functions."""
