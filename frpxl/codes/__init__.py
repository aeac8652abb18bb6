"""A package for each edition of a standard: its equations, factors and limits, each with its evidence."""
