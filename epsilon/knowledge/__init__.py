"""The types that the layers pass each other: states, versions, verdicts and results."""
