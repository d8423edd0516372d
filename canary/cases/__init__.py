"""The vocabulary that every stage shares, and how sets are read and written."""
