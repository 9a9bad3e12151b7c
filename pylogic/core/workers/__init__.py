"""Processes that run an engine, so that it can be stopped, and may crash.

`process` and `job` run in the caller. `caller` runs in the worker, and imports little, so that the
worker starts quickly.
"""
