planet(mars).
planet(venus).
