"""The knowledge base on disk: its schema, and every SQL statement."""
