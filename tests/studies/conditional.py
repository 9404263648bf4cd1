"""Level and power of the nonlinear conditional tests at α = 0.05."""

import numpy as np
from conditional_models import FAMILIES, LIMITS, STANDARD, Model
from harness import Study, percent, print_table

import causant

ALPHA = 0.05
DEPENDENCE = 0.7
OPTIONS = {
    "published": {"method": "kci", "variant": "published"},
    "cmi": {"method": "cmi", "permutations": 99},
    "cmi_published": {"method": "cmi", "permutations": 99, "variant": "published"},
}

# A column of a table: the method, n, c and the number of runs.
Cell = tuple[str, int, float, int]
STANDARD_CELLS: list[Cell] = [
    ("kci", 400, 0, 2000),
    ("kci", 400, DEPENDENCE, 1000),
    ("rcot", 5000, 0, 2000),
    ("published", 400, 0, 200),
]
FAMILY_CELLS: list[Cell] = [
    ("kci", 50, 0, 400),
    ("kci", 400, 0, 400),
    ("kci", 400, DEPENDENCE, 100),
    ("rcot", 5000, 0, 200),
]
GCM_AND_CMI_CELLS: list[Cell] = [
    ("gcm", 400, 0, 2000),
    ("gcm", 400, DEPENDENCE, 200),
    ("cmi", 200, 0, 500),
    ("cmi", 200, DEPENDENCE, 100),
    ("cmi_published", 200, 0, 200),
]
HARDER_CELLS: list[Cell] = [
    ("gcm", 400, 0, 200),
    ("cmi", 200, 0, 100),
    ("cmi_published", 200, 0, 40),
]


def rejections(study: Study, model: Model, cell: Cell) -> str:
    method, n, c, runs = cell

    def p_value(random: np.random.Generator) -> float:
        x, y, given = model.draw(random, n, c)
        options = OPTIONS.get(method, {"method": method})
        return float(causant.test(x, y, given=given or None, **options).p_value)

    p = study.run(f"{method} {model.name} d={model.width} n={n} c={c}", runs, p_value)
    return percent(float(np.mean(p <= ALPHA)))


def main() -> None:
    study = Study()
    methods = study.methods(["kci", "rcot", "published", "gcm", "cmi", "cmi_published"])
    for title, models, all_cells in [
        ("The standard models", STANDARD, STANDARD_CELLS),
        ("Other families", FAMILIES, FAMILY_CELLS),
        ("Where the level is lost", LIMITS, FAMILY_CELLS),
        ("gcm and cmi: the standard models", STANDARD, GCM_AND_CMI_CELLS),
        ("gcm and cmi: harder models", FAMILIES[:7], HARDER_CELLS),
    ]:
        cells = [cell for cell in all_cells if cell[0] in methods]
        if not cells:
            continue
        header = [f"`{method}` {'power ' if c else ''}{n:,}" for method, n, c, _ in cells]
        rows = [
            [model.name, model.width, *(rejections(study, model, cell) for cell in cells)]
            for model in models
        ]
        print_table(title, ["X and Y", "columns of Z", *header], rows)


if __name__ == "__main__":
    main()
