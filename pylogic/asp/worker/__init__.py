"""What runs in clingo's worker process.

clingo cannot be interrupted while it grounds, and some programs crash it. These modules import
little of pylogic, so that the worker starts quickly, and speak plain data.
"""
