"""A beam with FRP for shear: full wraps, U-wraps or side strips."""
