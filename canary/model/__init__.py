"""The nouns that every other package shares: case, diff, answer and record."""
