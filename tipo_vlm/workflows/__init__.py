"""The jobs behind the commands. Import each from its own module: some load torch."""
