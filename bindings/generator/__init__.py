"""Makes the bindings from the C headers."""
