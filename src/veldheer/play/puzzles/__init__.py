"""Which puzzle a solver gets next, and what an attempt does to the rating. No I/O."""
