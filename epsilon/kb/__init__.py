"""The knowledge base on disk: its format, and every SQL statement. It computes nothing."""
