"""Repository + templates + seed -> set."""
