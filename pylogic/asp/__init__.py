"""Answer set programs. Only `worker/`, which runs in a process of its own, imports clingo."""
