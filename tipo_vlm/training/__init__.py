"""Recipes, losses and trainers. Only `recipes` loads without torch."""
