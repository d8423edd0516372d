"""One short file per verb; wiring only."""
