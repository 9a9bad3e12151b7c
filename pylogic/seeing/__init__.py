"""Watching the logic work: answers drawn, what propagation leaves, and search trees."""
