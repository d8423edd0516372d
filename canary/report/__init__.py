"""Decision -> terminal, JSON, JUnit, Markdown, HTML."""
