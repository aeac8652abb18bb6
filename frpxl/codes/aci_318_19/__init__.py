"""ACI 318-19, the building code for structural concrete."""

SOURCE = "ACI 318-19"
