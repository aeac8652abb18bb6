"""Everything that gives an estimate: the catalogue, the learned models and their store."""
