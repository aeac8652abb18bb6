"""Scoring models: the metrics, and the protocols that keep test rows out of training."""
