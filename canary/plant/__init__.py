"""Planting defects: templates, languages, sites and proofs."""
