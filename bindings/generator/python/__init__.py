"""Makes the Python package: `python -m generator.python --help`."""
