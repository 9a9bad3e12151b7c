"""The header grid: each header is the sum or the product of its line."""
