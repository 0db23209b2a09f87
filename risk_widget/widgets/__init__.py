"""The Jupyter widgets. Nothing outside this package knows of Jupyter."""
