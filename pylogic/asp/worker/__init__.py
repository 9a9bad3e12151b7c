"""The side that drives clingo, in a child process.

clingo cannot be interrupted while it grounds, and some programs crash it. These modules import
little of pylogic, so that the child starts quickly, and speak plain data.
"""
