"""The simulation: pools, kernels, tasks and rules, on numpy and numba alone."""
