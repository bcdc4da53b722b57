"""Print jate's ranking of the terms in a folder. Needs jate, and spaCy's en_core_web_sm.

Usage: jate_peer.py TEXTS [--defaults]

Without --defaults it runs `basic` with single occurrences kept.
"""

import sys

import jate

options = {} if "--defaults" in sys.argv else {"algorithm": "basic", "min_frequency": 1}
for term in jate.extract_corpus(sys.argv[1], **options):
    print(" ".join(term.string.split()))
