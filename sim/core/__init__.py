"""What every part of the simulation is built from: the pool, kernels, checks and geometry."""
