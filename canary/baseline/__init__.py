"""The built-in reviewer: lint rules, not a model."""
