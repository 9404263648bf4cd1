"""Calls of the library that take options, and may take long.

Each is `function(*arguments, options, *then)`. An array in `then` goes as its `.ctypes`, which
keeps it alive for a call that ends in the background.
"""

from causant._interrupt import interruptible
from causant._library import Function, Handle, call, library
from causant._options import Options, OptionsHandle
from causant._result import Result

_Arguments = tuple[object, ...]


def run(
    free: Function, function: Function, options: Options, *arguments: object, then: _Arguments = ()
) -> Handle:
    """The handle that the call makes."""
    settings = OptionsHandle(options)
    made = interruptible(
        lambda: Handle(free, function, *arguments, settings, *then), settings.cancel
    )
    # A model goes on calling a kernel that is a Python function.
    for source in (*arguments, settings):
        made.kept += getattr(source, "kept", ())
    return made


def result_of(
    function: Function, options: Options, *arguments: object, then: _Arguments = ()
) -> Result:
    return Result(run(library.result_free, function, options, *arguments, then=then))


def brief_result_of(function: Function, options: Options, *arguments: object) -> Result:
    """For a call that takes well under a second: not worth a helper thread."""
    return Result(Handle(library.result_free, function, *arguments, OptionsHandle(options)))


def perform(
    function: Function, options: Options, *arguments: object, then: _Arguments = ()
) -> None:
    """For a call that makes no handle."""
    settings = OptionsHandle(options)
    interruptible(lambda: call(function, *arguments, settings, *then), settings.cancel)
