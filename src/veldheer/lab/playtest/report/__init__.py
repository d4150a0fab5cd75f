"""A playtest's report, as JSON and as a page."""
