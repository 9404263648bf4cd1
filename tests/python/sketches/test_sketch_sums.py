"""Plans, batches, merges and files."""

import copy
import pickle
import struct
import zlib
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

import causant
from causant import Sketch


def statistics(sketch):
    tests = [sketch.test("wave", "bowl", method=name) for name in ("pearson", "hsic", "rdc")]
    tests += [sketch.test("wave", "bowl", ["z", "side"], name) for name in ("fisher_z", "rcot")]
    return [test[key] for test in tests for key in ("statistic", "log_p_value")]


def assert_same_blocks(found, expected):
    found, expected = found.moments(), expected.moments()
    assert found.n == expected.n
    owners = np.array(expected.names)
    for a in set(owners):
        for b in set(owners):
            block = np.ix_(owners == a, owners == b)
            gap = np.abs(found.products[block] - expected.products[block]).max()
            assert gap <= 1e-10 * np.abs(expected.products[block]).max()
    gap = np.abs(found.row_products - expected.row_products).max()
    assert gap <= 1e-10 * np.abs(expected.row_products).max()


@pytest.mark.parametrize("offset", [0, 1e9])
def test_any_split_and_merge_order_gives_one_pass(mixed, offset):
    table = mixed.assign(z=mixed.z + offset)
    plan = Sketch.plan(table[:500])
    whole = plan.empty().add(table)
    random = np.random.default_rng(0)
    for order in (random.permutation(len(table)), np.argsort(table.z.to_numpy())):
        cuts = [1, 2, 2, *sorted(random.integers(3, len(table), 6))]
        parts = [plan.empty().add(table.iloc[rows]) for rows in np.split(order, cuts)]
        while len(parts) > 1:
            part = causant.load(parts.pop(random.integers(len(parts))).to_bytes())
            parts[random.integers(len(parts))].merge(part)
        assert_same_blocks(parts[0], whole)
        assert statistics(parts[0]) == pytest.approx(statistics(whole), rel=1e-6)


@pytest.mark.parametrize(("offset", "scale"), [(1e9, 1), (0, 1e200), (0, 1e-200)])
def test_offset_and_scale_change_no_statistic(mixed, offset, scale):
    moved = mixed[["z", "wave"]] * scale + offset
    # Moving the numbers rounds them, so the comparison is with those moved back.
    found, expected = (
        Sketch.of(mixed.assign(**each)) for each in (moved, (moved - offset) / scale)
    )
    assert statistics(found) == pytest.approx(statistics(expected), rel=1e-6)


def test_size_does_not_depend_on_the_rows(linear):
    sketch = Sketch.plan(linear[:100])
    sizes = {len(sketch.to_bytes()), len(sketch.add(linear).to_bytes())}
    for _ in range(21):
        sketch.merge(sketch.copy())
    assert sketch.n == 6000 * 2**21 > 10**10
    assert sizes == {len(sketch.to_bytes())}
    assert sketch.test("a", "c").n == sketch.screen().n[0, 1] == sketch.n


def test_same_bits_on_any_threads_and_for_any_order_of_the_pilot():
    rows = np.random.default_rng(1).normal(size=(5000, 14))
    sketches = [Sketch.of(rows, threads=threads, pilot_rows=700) for threads in (1, 2, 16)]
    assert len({sketch.to_bytes() for sketch in sketches}) == 1
    plans = [Sketch.plan(each, pilot_rows=700) for each in (rows, rows[np.argsort(rows[:, 0])])]
    assert plans[0].to_bytes() == plans[1].to_bytes()


def test_pilot_is_fair_to_a_row_that_recurs():
    random = np.random.default_rng(2)
    rows = random.normal(size=(20_000, 2)) * (random.random((20_000, 1)) < 0.1)
    for seed in range(3):
        plan = Sketch.plan(rows, pilot_rows=2000, seed=seed)
        assert plan.describe().columns["distinct"][0] == pytest.approx(200, abs=60)


def test_order_of_columns_changes_nothing(mixed):
    backwards = mixed[mixed.columns[::-1]]
    expected = Sketch.of(mixed, pilot_rows=1000)
    assert statistics(Sketch.of(backwards, pilot_rows=1000)) == pytest.approx(statistics(expected))
    assert expected.empty().add(backwards.assign(other=1)).to_bytes() == expected.to_bytes()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda t: t.assign(bowl=t.bowl.where(t.index != 2900)), "row 2900, column 'bowl'.*NaN"),
        (lambda t: t.assign(z=t.z.where(t.index != 7, np.inf)), "row 7, column 'z' is infinite"),
        (lambda t: t.assign(z=t.z.where(t.index != 7, 1e200)), "row 7, column 'z'.*too far"),
        (lambda t: t.rename(columns={"wave": "waves"}), "lacks.*'wave'.*nearest is 'waves'"),
        (lambda t: t.assign(z=t.side), "'z' holds numbers in the plan, but here labels"),
        (lambda t: t.assign(size="huge"), "'huge', which small<medium<large does not list"),
        (lambda t: np.zeros((5, 8)), "8 columns without names, but the pilot had 7"),
    ],
)
def test_bad_batch_is_rejected_whole(mixed, spoil, message):
    sketch = Sketch.of(mixed[:200])
    before = sketch.to_bytes()
    with pytest.raises(causant.Error, match=message):
        sketch.add(spoil(mixed))
    assert sketch.to_bytes() == before


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        (300, {"exclude": "wild"}, "column 'wild' is in one and not in the other"),
        (300, {"features": 8}, "option 'features' is 12 in one and 8 in the other"),
        (300, {"seed": 1}, "option 'seed' is 0 in one and 1 in the other"),
        (300, {"bandwidths": {"wave": 2}}, "'bandwidth' of column 'wave' is 0.* and 2 in"),
        (300, {"ordinal": "wild"}, "column 'wild' is continuous in one and ordinal in the other"),
        (301, {}, "of column 'z' is .* since their pilots differ"),
    ],
)
def test_different_plans_are_refused_by_name(mixed, rows, options, message):
    sketch, other = Sketch.of(mixed[:300]), Sketch.of(mixed[:rows], **options)
    before = sketch.to_bytes()
    with pytest.raises(causant.Error, match=message):
        sketch.merge(sketch.copy(), other)
    assert sketch.to_bytes() == before
    with pytest.raises(causant.Error, match=message):
        sketch.two_sample(other)


def test_missing_cells_drop_whole_rows_and_codes_follow_the_plan(linear):
    coded = linear.assign(a=linear.a.where(linear.index % 10 != 0, -99))
    plan = Sketch.plan(coded[:1000], na={"a": -99}, missing="drop")
    sketch = pickle.loads(pickle.dumps(plan)).add(coded)
    assert_same_blocks(sketch, plan.empty().add(coded[coded.a != -99]))
    description = sketch.describe()
    assert (description.n, description.dropped_rows) == (5400, 600)
    assert description.columns["missing"].tolist() == [600, 0, 0, 0, 0]
    assert "600 of 6000 rows have a missing cell" in sketch.test("b", "c").warnings[0]
    with pytest.raises(causant.Error, match="row 0, column 'a'"):
        plan.add(coded, missing="error")


def test_labels_match_by_name_and_new_ones_are_pooled():
    plan = Sketch.plan({"kind": [1, 2, 3, 3], "x": [0.0, 1, 2, 3]}, categorical="kind")
    sketch = plan.add({"kind": ["3", "2", "9", "8"], "x": [0, 1, 2, 3]}).add([[3, 1.5]])
    assert (sketch.moments().means[:4] * 5).tolist() == pytest.approx([0, 1, 2, 2])
    assert "2 of 5 rows have labels that the pilot lacks" in sketch.describe().warnings[0]


def test_identifiers_are_left_out_and_a_constant_pilot_is_survived(linear):
    table = linear.assign(id=[f"r{k}" for k in range(6000)], step=np.arange(6000) // 2000)
    sketch = Sketch.plan(table[:1000]).add(table.assign(a=table.a + table.step))
    warnings = " ".join(sketch.describe().warnings)
    assert "'id' is left out" in warnings
    assert "'step': 4000 of 6000 rows leave the pilot's range" in warnings
    assert sketch.test("a", "step").p_value < 1e-100
    assert sketch.test("a", "step", method="rdc").p_value < 1e-100


def test_saving_and_pickling_keep_every_bit(mixed, tmp_path):
    sketch = Sketch.of(mixed, target="bowl", feature_map="nystrom", row_features=20)
    sketch.save(tmp_path / "s.causant")
    copies = causant.load(tmp_path / "s.causant"), pickle.loads(pickle.dumps(sketch))
    for each in (*copies, copy.copy(sketch)):
        assert statistics(each) == statistics(sketch)
        assert each.add(mixed).to_bytes() == sketch.copy().add(mixed).to_bytes()
    assert sketch.n == 3000
    with pytest.raises(causant.Error, match="cut short|damaged|truncated"):
        causant.load(sketch.to_bytes()[:-9])


def test_threads_may_add_to_one_sketch(linear):
    sketch = Sketch.plan(linear)
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(sketch.add, (linear[k::12] for k in range(12))))
    assert_same_blocks(sketch, sketch.empty().add(linear))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"featurs": 3}, "nearest is 'features'"),
        ({"features": 0, "bandwidth": 1}, "'bandwidth' has no use with features=0"),
        ({"row_features": 0, "target": "a"}, "'target' has no use with row_features=0"),
        ({"row_kernel": "linear", "row_features": 5}, "no use with the kernel linear"),
        ({"row_kernel": lambda a, b: a @ b.T}, "callback"),
        ({"bandwidths": "f=2"}, "no column 'f'"),
        ({"target": list("abcde")}, "no other column"),
        ({"memory_limit": "100KB"}, "needs [0-9]+ bytes"),
    ],
)
def test_wrong_plans_are_refused(linear, options, message):
    with pytest.raises(causant.Error, match=message):
        Sketch.plan(linear[:50], **options)


def test_other_handles_pickle(auto_mpg, tmp_path):
    (tmp_path / "t.csv").write_text("A title\nx,day\n1,2020-01-02\n2,2020-01-03\n,2020-01-05\n")
    frame = pd.DataFrame({0: [1.5, np.inf], 1: pd.Categorical(["b", None], ["c", "b"], True)})
    declared = causant.read_csv(auto_mpg, categorical="origin", ordinal="cylinders")
    for table in (declared, causant.read_csv(tmp_path / "t.csv"), causant.Table(frame)):
        again = pickle.loads(pickle.dumps(table))
        assert repr(again) == repr(table)
        np.testing.assert_array_equal(again, table)
        assert [again.labels(name) for name in table.names] == list(map(table.labels, table.names))
    kernel = causant.Kernel("matern", nu=2.5).fit(declared["mpg"])
    again = pickle.loads(pickle.dumps(kernel))
    assert again.describe().to_json() == kernel.describe().to_json()
    np.testing.assert_array_equal(again.gram([1, 5]), kernel.gram([1, 5]))
    result = Sketch.of(declared).discover(test="fisher_z")
    again = pickle.loads(pickle.dumps(result))
    assert (again.to_json(), again.edges()) == (result.to_json(), result.edges())


@pytest.mark.parametrize("options", [{}, {"columns": [1, 0]}, {"exclude": [0]}])
def test_columns_named_by_numbers_match_by_name(linear, options):
    table = linear[[*"ace"]].set_axis([2, 0, 1], axis=1)
    plan = Sketch.plan(table, **options)
    expected = plan.empty().add(table).to_bytes()
    assert plan.empty().add(table[[0, 1, 2]]).to_bytes() == expected
    assert plan.empty().add(table[sorted(map(int, plan.describe().names))]).to_bytes() == expected


def test_only_kept_rows_put_every_cell_in_the_file(linear):
    def share_stored(**options):
        saved = Sketch.of(linear[:1000], **options).empty().to_bytes()
        return np.mean([struct.pack("<d", cell) in saved for cell in linear.a[:1000]])

    assert share_stored() == 1
    assert share_stored(kept_rows=0) < 0.01


def test_altered_sketch_is_refused_or_harmless(mixed):
    small = {"features": 1, "rank_features": 1, "row_features": 2, "kept_rows": 4}
    rows = mixed[["z", "wave", "side", "size"]][:16]
    head, rest = Sketch.of(rows, target="wave", **small).to_bytes().split(b"hchecksum", 1)
    sizes = rest[rest.index(b"dbody") :][:8]
    body = rest.split(sizes, 1)[1]
    uses = [
        lambda s: s.add(rows).merge(s).describe(),
        lambda s: s.test("z", "size", ["side"], "fisher_z"),
        lambda s: s.screen("rdc"),
        lambda s: s.screen(),
        lambda s: s.two_sample(s),
        lambda s: s.transform("cca"),
        lambda s: s.predictor(),
    ]
    random, refused = np.random.default_rng(1), 0
    for place in range(0, len(body), 7):
        altered = bytearray(body)
        altered[place] ^= 1 << random.integers(8)
        sealed = head + b"hchecksum\x1a" + struct.pack(">I", zlib.crc32(altered)) + sizes + altered
        try:
            sketch = causant.load(sealed)
        except causant.Error as failure:
            assert failure.status != "internal" and "checksum" not in str(failure)
            refused += 1
            continue
        for use in uses:
            try:
                use(sketch)
            except causant.Error as failure:
                assert failure.status != "internal"
    assert 0 < refused < len(body) // 7
