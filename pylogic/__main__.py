"""The process behind `pylogic` and `python -m pylogic`: its streams, Ctrl-C and start-up."""

import gc
import os
import sys

INTERRUPTED = 130
# Start-up makes fewer new objects, and no garbage. Not collecting saves a tenth of a small solve.
COLLECT_AFTER = 50_000


def main() -> None:
    try:
        _run()
    except KeyboardInterrupt:
        if sys.platform == "win32":
            sys.exit(INTERRUPTED)
        # Python now tidies up and dies of the signal. Only then does a shell end its loop.
        sys.excepthook = lambda *_: None
        raise KeyboardInterrupt from None


def _run() -> None:
    import signal

    leave = (lambda *_: os._exit(INTERRUPTED)) if sys.platform == "win32" else signal.SIG_DFL

    def on_ctrl_c(handler: "signal._HANDLER") -> None:
        if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:  # as in a background job
            signal.signal(signal.SIGINT, handler)

    # Outside the subcommand there is nothing to tidy, and an import may garble the exception.
    on_ctrl_c(leave)
    _reopen_closed_streams()
    gc.set_threshold(COLLECT_AFTER)
    from pylogic.cli import main as subcommands
    from pylogic.core.console import Status

    try:
        subcommands(obj=lambda: on_ctrl_c(signal.default_int_handler))
    except SystemExit as ending:
        if ending.code is Status.INTERRUPTED:  # and not a program's own halt(130)
            raise KeyboardInterrupt from None
        raise
    finally:
        on_ctrl_c(leave)
        gc.freeze()  # The process ends here: searching it for garbage would only cost time.


def _reopen_closed_streams() -> None:
    """Closed output behaves as a pipe whose reader has left. No file can then take its number."""
    if sys.stdin is None:
        sys.stdin = open(os.devnull)  # noqa: PTH123, SIM115
    if sys.stdout is None:
        reader, writer = os.pipe()
        os.dup2(writer, 1)
        for end in {reader, writer} - {1}:
            os.close(end)
        sys.stdout = os.fdopen(1, "w")
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w")  # noqa: PTH123, SIM115


if __name__ == "__main__":
    main()
