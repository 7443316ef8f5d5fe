"""Every use of numba's private interfaces. A new numba release can break only this folder."""
