"""The rules, written once, as small Numba functions over a fixed-layout state."""
