"""Format 0001, and what its release made of it. Nothing here follows the product's own code.

A version of that format was a snapshot: a blob for each column of the program's objects.
"""
