"""A streamed screen of 10⁷ rows, which takes a minute and 1.6 GB of temporary disk."""

from bench_sketch import streamed_screen
from harness import bound


@bound("`screen --stream`, 10⁷ rows of 20 columns, peak memory", at_most=200, unit=" MB")
def long_stream_memory() -> float:
    return streamed_screen(10**7)[1]


@bound("`screen --stream`, time for 10⁷ rows over that for 10⁶", at_most=12, unit="×")
def long_stream_growth() -> float:
    return streamed_screen(10**7)[0] / streamed_screen(10**6)[0]
