"""Change -> reply -> findings."""
