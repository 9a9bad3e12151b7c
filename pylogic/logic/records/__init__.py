"""Python's records as facts and back, the same for both engines."""

from pylogic.logic.records.rows import fact_rows, from_rows, record_arity

__all__ = ["fact_rows", "from_rows", "record_arity"]
