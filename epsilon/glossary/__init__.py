"""Which terms a text treats as its own, and where it defines them."""
