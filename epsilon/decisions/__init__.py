"""The specialist's decisions, applied to one build. Stages and views both go through here."""
