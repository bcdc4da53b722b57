"""`python -m epsilon` is the `epsilon` command."""

from epsilon.cli import main

main()
