"""What should be written, and where a text differs."""
