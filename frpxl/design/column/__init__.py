"""A wrapped column under axial load, bending and shear.

Start at calculation.py, which follows the printed calculation. check.py declares the check.
"""
