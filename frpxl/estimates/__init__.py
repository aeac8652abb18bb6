"""Estimates: the two papers' problems, with their equations, models, databases and scores."""
