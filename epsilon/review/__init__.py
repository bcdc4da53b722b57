"""The queue of proposals, what it learns from verdicts, and edits to classes."""
