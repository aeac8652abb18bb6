"""Geometry and materials, in N, mm and MPa. Nothing here knows any standard."""
