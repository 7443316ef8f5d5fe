"""Behaviors: a user's function of one bullet, compiled into a vectorised loop over the pool.

`defining` has the decorator, and `bullet` what the function sees. `vetting` refuses what cannot be
compiled safely, `compiling` makes the loop, and `running` calls it in each frame.
"""
