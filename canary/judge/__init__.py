"""Grading, scores, the floors and the test. It does no I/O."""
