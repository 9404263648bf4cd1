"""Stopping long calls: by a token, or by Ctrl-C.

Python handles a signal only between its own instructions. So the C call runs on a helper thread,
and the waiting one sets the cancel token when a handler raises.
"""

import threading
from collections.abc import Callable
from typing import TypeVar

from causant._library import Handle, library

_Value = TypeVar("_Value")

# A signal that the system delivers to another thread does not wake the waiting one.
_POLL_SECONDS = 0.1
# A step that cannot see the token, such as sorting millions of rows, then ends in the background.
_GRACE_SECONDS = 0.5


class Cancel:
    """A token for the option `cancel`, by which any thread can stop the calls that were given it.

    They raise `causant.Error` with the status "cancelled". Ctrl-C during one of them sets it too.
    """

    def __init__(self) -> None:
        self._handle = Handle(library.cancel_free, library.cancel_create)

    def set(self) -> None:
        """Stops the calls under way, and those that start later."""
        library.cancel_set(self._handle)

    def reset(self) -> None:
        """Lets it serve again."""
        library.cancel_reset(self._handle)


def interruptible(work: Callable[[], _Value], cancel: Cancel) -> _Value:
    """Runs `work`, whose call of the library holds the token."""
    if threading.current_thread() is not threading.main_thread():
        return work()
    values: list[_Value] = []
    failures: list[BaseException] = []
    # Not Thread.join, which takes a running thread for ended once it has been interrupted.
    done = threading.Event()

    def run() -> None:
        try:
            values.append(work())
        except BaseException as failure:
            failures.append(failure)
        finally:
            done.set()

    helper = threading.Thread(target=run, name="causant", daemon=True)
    try:
        helper.start()
        while not done.wait(_POLL_SECONDS):
            pass
    except BaseException:
        cancel.set()
        raise
    finally:
        if helper.is_alive():
            helper.join(_GRACE_SECONDS)
    if failures:
        raise failures.pop()
    return values[0]
