"""The driver: the order of stages, pauses, replay and going back, and states to and from rows."""
