"""Recipes: how each corpus is fetched, prepared, trained on and scored."""
