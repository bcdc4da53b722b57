"""Turn a folder of domain text into reviewed terms, semantic classes and a lexicon."""
