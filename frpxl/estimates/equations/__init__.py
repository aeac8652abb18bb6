"""Published equations, vectorised, in N, mm and MPa. NaN means that an equation has no answer."""
