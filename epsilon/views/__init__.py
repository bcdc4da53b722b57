"""What a state knows, as people read it, with every verdict obeyed."""
