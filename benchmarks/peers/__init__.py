"""The model as an experienced user would write it in batched NumPy, in JAX and in plain Numba.

Each module defines `simulate_paths`, `advance_states`, `simulate_coupled`, `run_sgd`, `simulate_and_fit` and
`run_descent`, with the same arguments. The peers take only parameters from `nlds`, never code, so the tests use the
NumPy peer as the reference implementation of the kernels.
"""
