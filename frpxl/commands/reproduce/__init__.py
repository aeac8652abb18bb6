"""`frpxl reproduce`: the two papers' tables and figures, beside what they print."""
