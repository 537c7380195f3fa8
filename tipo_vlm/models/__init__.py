"""How a situation is put to a model and its reply read back. `prompt`, `compact` and `manifest` need no torch."""
