"""Long calls that Ctrl-C can stop.

Python handles a signal only between its own instructions. So the C call runs on a helper thread,
and the waiting one sets the cancel token when a handler raises.
"""

import threading
from collections.abc import Callable

from causant._library import Handle, call, library

# A signal that the system delivers to another thread does not wake the waiting one.
_POLL_SECONDS = 0.1
# A step that cannot see the token, such as sorting millions of rows, then ends in the background.
_GRACE_SECONDS = 0.5


def interruptible(work: Callable[[], Handle], options: Handle) -> Handle:
    """Runs `work`, which passes `options` to the library."""
    if threading.current_thread() is not threading.main_thread():
        return work()
    cancel = Handle(library.cancel_free, library.cancel_create)
    call(library.options_set_cancel, options, cancel)
    outcome: list[Handle | Exception] = []
    # Not Thread.join, which takes a running thread for ended once it has been interrupted.
    done = threading.Event()

    def run() -> None:
        try:
            outcome.append(work())
        except Exception as failure:
            outcome.append(failure)
        finally:
            done.set()

    helper = threading.Thread(target=run, name="causant", daemon=True)
    try:
        helper.start()
        while not done.wait(_POLL_SECONDS):
            pass
    except BaseException:
        library.cancel_set(cancel)
        raise
    finally:
        if helper.is_alive():
            helper.join(_GRACE_SECONDS)
    if isinstance(outcome[0], Exception):
        raise outcome.pop()  # type: ignore[misc]
    return outcome[0]
