package causant_test

import (
	"errors"
	"math"
	"testing"

	. "causant"
)

func TestTablesTakeEveryLayoutAndType(t *testing.T) {
	table := must(DataFrom(ByRows([]float32{1, 2, 3, 4, 5, 6}, 3, 2), "p", "q"))
	check(table.Append(ByColumns([]int32{1, 2, 3, 4, 5, 6}, 3, 2), Continuous))
	check(table.Append(Column([]int{7, 8, 1 << 40}), Ordinal, "wide"))
	apart := Matrix[int64]{Values: []int64{1, 0, 2, 0, 3}, Rows: 3, Columns: 1, RowStride: 2}
	check(table.Append(apart, Continuous, "apart"))
	check(table.AppendLabels("size", []int32{1, 0, -1}, []string{"low", "high"}, Ordinal))
	check(table.AppendText("ward", []string{"east", "", "east"}))
	same(table.Names(), []string{"p", "q", "2", "3", "wide", "apart", "size", "ward"})
	for column, want := range map[int][]float64{1: {2, 4, 6}, 3: {4, 5, 6}, 4: {7, 8, 1 << 40}, 5: {1, 2, 3}} {
		same(must(table.Values(column)), want)
	}
	same([]Kind{table.Kind(4), table.Kind(7), table.Kind(8)}, []Kind{Ordinal, Categorical, -1})
	same(table.Labels(6), []string{"low", "high"})
	columns := must(must(table.Describe()).Inner("columns"))
	same(must(columns.Integers("missing"))[5:], []int64{0, 1, 1})
	same(must(table.Declare(ctx, With("categorical", "p"))).Kind(0), Categorical)
}

func TestRefusesWhatCCouldNotCheck(t *testing.T) {
	table, a, _, _ := chain(2)
	linear, room := must(NewKernel(ctx, "linear")), make([]float64, 4)
	strided := func(rowStride, columnStride int) Matrix[float64] {
		return Matrix[float64]{Values: room, Rows: 2, Columns: 2, RowStride: rowStride, ColumnStride: columnStride}
	}
	refused(table.Append(ByRows(room, 2, 2), Continuous, "one"), "a name for each column")
	refused(table.Append(ByRows(room, 2, 3), Continuous), "too few")
	refused(table.Append(strided(math.MaxInt, math.MaxInt), Continuous), "too few")
	refused(table.Append(strided(-1, 2), Continuous), "negative")
	refused(linear.GramInto(ctx, Column(room), a, nil), "must have 2 rows and 2 columns")
	refused(linear.GramInto(ctx, strided(1, 1), a, nil), "overlap")
	refused(errorOf(linear.Features(ctx, a, -1)), "cannot be")
	refused(errorOf(linear.MeanFeatures(ctx, a, math.MaxInt)), "cannot be")
	refused(errorOf(table.Find("a\x00b")), "zero byte")
	refused(errorOf(Measure(ctx, a, a, nil, "", With("seed", uint64(math.MaxUint64)))), "2^63")
	refused(errorOf(Measure(ctx, a, a, nil, "", With("seed", nil))), "cannot be a <nil>")
	refused(errorOf(Measure(ctx, nil, a, nil, "")), "x is NULL")
	refused(errorOf(TrainClassifier(ctx, []*Data{table}, nil, "")), "a label for each pair")
	refused(errorOf(KernelFromFunc(nil)), "nil")
	same(table.ColumnCount(), 3)
}

func TestTypedOptionsEqualTheirText(t *testing.T) {
	table, a, _, c := chain(100)
	json := func(result *Result, err error) string { return string(must(must(result, err).MarshalJSON())) }
	same(json(Test(ctx, a, c, nil, "hsic", With("permutations", uint8(49)), With("bandwidth", 0.5), Option{})),
		json(Test(ctx, a, c, nil, "hsic", WithText("permutations=49 bandwidth=0.5"))))
	same(json(must(FitPredictor(ctx, a, c, "", With("intercept", false))).Describe()),
		json(must(FitPredictor(ctx, a, c, "", WithText("intercept=false"))).Describe()))
	same(must(table.Declare(ctx, With("columns", []string{"a", "c"}))).Names(), []string{"a", "c"})
	for _, five := range []any{[]int{5}, []float32{5}} {
		frank := must(NewDensity(ctx, "", With("family", "frank"), With("parameters", five)))
		same(must(must(frank.Describe()).Reals("parameters")), []float64{5})
	}
}

func TestWritesIntoTheCallersLayout(t *testing.T) {
	table, _, _, _ := chain(20)
	axes := must(FitTransform(ctx, table, nil, "pca", With("components", 2)))
	into := ByColumns(make([]float64, 40), 20, axes.ComponentCount())
	must(axes.ApplyInto(ctx, into, table, ""))
	same(into.Values[23], cellsOf(axes.Apply(ctx, table, "")).At(3, 1))

	kernel := must(must(NewKernel(ctx, "gaussian")).Fit(ctx, table))
	features, gram := must(kernel.Features(ctx, table, 2)), must(kernel.Gram(ctx, table, nil))
	var featureSum, gramSum float64
	for i := range 20 {
		featureSum, gramSum = featureSum+features.At(i, 1), gramSum+gram.At(i, 5)
	}
	near(must(kernel.MeanFeatures(ctx, table, 2))[1:], featureSum/20)
	near(must(kernel.Embedding(ctx, table, table))[5:6], gramSum/20)
	expect(panicOf(func() { features.At(0, 2) }) != nil, "a third column")
}

func TestABoolSuitsAChoiceOfYesOrNo(t *testing.T) {
	const cars = "../../examples/auto_mpg.csv"
	same(must(ReadData(ctx, cars, With("header", true))).RowCount(), 392)
	_, err := ReadData(ctx, cars, With("header", false))
	expect(errors.Is(err, ErrBadData), err)
}
