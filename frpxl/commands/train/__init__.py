"""Training the learned models: for shipping, and again with a user's tests."""

from frpxl.commands.train.command import retrain
from frpxl.commands.train.outcome import RetrainOutcome

__all__ = ["RetrainOutcome", "retrain"]
