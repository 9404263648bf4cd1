"""Prints docs/reference.md from the library's tables of methods."""

from collections.abc import Iterator

import causant

INTRODUCTION = """\
# Methods and options

`./dev reference` writes this page from the library's tables; `causant methods` prints the same.

An option is `--key value` on the [command line](cli.md), a keyword argument in
[Python](python.md), and a key of `causant_options` in [C](c-api.md). An inner method's options are
dotted: `test.key`. The command line and Python default to `threads=0`."""


def escaped(text: str) -> str:
    for special in "\\|<*":
        text = text.replace(special, "\\" + special)
    return text


def lines() -> Iterator[str]:
    tables = causant.methods()
    titles = {row["name"]: row["title"] for row in tables.families.rows()}
    yield INTRODUCTION
    family = None
    for method in tables.methods.rows():
        if method["family"] != family:
            family = method["family"]
            yield f"\n## {titles[family]}"
        yield f"\n### `{method['name']}`\n\n{escaped(method['summary'])}"
        options = tables.options_of(method["name"], family)
        if options:
            yield "\n| option | values | default | meaning |\n|---|---|---|---|"
        for option in options:
            default = f"`{option['default']}`" if option["default"] else ""
            cells = [f"`{option['key']}`", option["values"], default, escaped(option["meaning"])]
            yield f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    print(*lines(), sep="\n")
