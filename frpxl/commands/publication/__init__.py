"""Tables and figures for a paper, which `compare` and `reproduce` share."""
