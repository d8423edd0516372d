"""Where cases come from, and how they rotate."""
