"""Beams, and strips of slab."""
