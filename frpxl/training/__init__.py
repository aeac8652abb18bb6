"""Training the learned models: for shipping, and again with a user's tests."""

from frpxl.training.outcome import RetrainOutcome
from frpxl.training.retraining import retrain

__all__ = ["RetrainOutcome", "retrain"]
