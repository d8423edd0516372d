"""Bug-fix commit -> a pinned case and its twin."""
