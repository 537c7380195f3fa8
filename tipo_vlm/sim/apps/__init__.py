"""The simulated apps: their pages, and the tasks that are set in them."""
