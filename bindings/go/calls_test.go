package causant_test

// The calls that the shared cases leave out.

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	. "causant"
)

func number(key string) func(*Result, error) float64 {
	return func(result *Result, err error) float64 { return must(must(result, err).Real(key)) }
}

var pValue, value = number("p_value"), number("value")

func TestTheLibraryDescribesItself(t *testing.T) {
	build := must(BuildInfo())
	same(must(build.Text("version")), Version())
	expect(slices.Contains(build.Keys(), "blas"), build.Keys())
	same(must(must(Methods()).Type("options")), TypeRecords)
}

func TestDependenceAndDirection(t *testing.T) {
	table, a, b, c := chain(300)
	near([]float64{value(Interval(ctx, a, b, nil, "pearson"))}, value(Measure(ctx, a, b, nil, "pearson")))
	same(must(must(Select(ctx, table, "", With("target", "c"))).Texts("selected"))[0], "b")
	expect(pValue(Joint(ctx, []*Data{a, b, c}, "")) < 0.05, "independence")
	same(must(must(SeriesTest(ctx, a, b, nil, "", With("lags", 2))).Integer("lag")), 0)
	narrowAndWide := []*Data{a, must(DataFrom(Column(must(c.Values(0))), "a"))}
	centre := must(DataFrom(Column([]int{0}), "a"))
	expect(must(must(Witness(ctx, narrowAndWide, centre, "")).Reals("witness"))[0] > 0, "a denser c")

	pair := must(GeneratePair(ctx, "", With("rows", 200)))
	score := number("score")(Direction(ctx, must(pair.Select("x")), must(pair.Select("y")), "igci"))
	near(must(must(DirectionPairs(ctx, []*Data{pair}, "igci")).Reals("score")), score)
	near(must(must(DirectionTable(ctx, pair, "igci")).Reals("score"))[1:3], score, -score)
	same(must(must(DirectionTime(ctx, a, "")).Text("decision")), "undecided")
	trained := must(TrainClassifier(ctx, slices.Repeat([]*Data{pair}, 20), slices.Repeat([]Relation{XCausesY}, 20), "rcc"))
	expect(must(must(trained.Apply(ctx, []*Data{pair})).Reals("score"))[0] > 0, "the other label")
	rows, _, err := must(trained.Features(ctx, pair)).Shape("features")
	same(must(rows, err), 2)
}

func TestGraphsAndEffects(t *testing.T) {
	table, a, _, _ := chain(300)
	edges := []Edge{{From: "a", Mark: "-->", To: "b"}, {From: "b", Mark: "-->", To: "c"}}
	truth := must(NewGraph(edges, []string{"c"}, "dag"))
	same(truth.Nodes(), []string{"c", "a", "b"})
	same(must(truth.Separated([]string{"a"}, []string{"c"}, []string{"b"})), true)
	same(must(truth.Separated([]string{"a"}, []string{"c"}, nil)), false)
	same(must(must(ParseGraph(must(truth.Text("json")))).Edges()), edges)
	path := filepath.Join(t.TempDir(), "chain.graphml")
	check(must(truth.Convert(ctx, "cpdag")).Write(path, ""))
	same(must(must(ReadGraph(path)).Edges())[0].String(), "a --- b")
	same(must(must(truth.Adjustment(ctx, "b", "c")).Texts("parents")), []string{"a"})
	linear, known := With("test", "fisher_z"), With("graph", truth)
	same(must(must(must(truth.Check(ctx, table, linear)).Inner("independences")).Texts("given")), []string{"b"})
	expect(math.Abs(number("effect")(Effect(ctx, table, "a", "b", "linear", known))-2) < 0.3, "another effect")
	same(number("resamples")(Bootstrap(ctx, table, "pc", linear, With("resamples", 3))), 3)

	model := must(FitSEM(ctx, table, "", known))
	same(must(must(model.Graph()).Edges()), edges)
	expect(strings.Contains(must(must(model.Intervene("b = 4")).Summary()), "b = 4"), "no intervention")
	otherwise := must(model.Counterfactual(ctx, table, With("do", "c=0")))
	same(must(must(otherwise.Select("a")).Values(0)), must(a.Values(0)))
	same(must(must(NewSEM(ctx, "random_linear", With("node_count", 4))).Sample(ctx, 1)).ColumnCount(), 4)
}

func TestKnowledgeIsBuiltOrRead(t *testing.T) {
	const source = "/knowledge\naddtemporal\n1 a\n2* b c\n\nrequiredirect\na b\n"
	built, path := must(NewKnowledge()), filepath.Join(t.TempDir(), "known.txt")
	check(built.AddTier([]string{"a"}, false))
	check(built.AddTier([]string{"b", "c"}, true))
	check(built.Require("a", "b"))
	check(os.WriteFile(path, []byte(source), 0o600))
	for _, read := range []*Knowledge{must(ParseKnowledge(source)), must(ReadKnowledge(path))} {
		same(string(must(must(read.Describe()).MarshalJSON())), string(must(must(built.Describe()).MarshalJSON())))
	}
}

func TestDensities(t *testing.T) {
	table, _, _, _ := chain(300)
	vine := must(FitDensity(ctx, table, "", With("families", "gaussian")))
	expect(strings.Contains(must(vine.Summary()), "gaussian"), "no family")
	same(len(must(must(must(vine.Adapt(ctx, table, table)).Describe()).Texts("changed_margins"))), 0)
	pair := must(vine.Edge(0))
	twin := must(DensityFromVinecopulib(must(pair.Vinecopulib())))
	near([]float64{number("tau")(twin.Describe())}, number("tau")(pair.Describe()))
	clayton := must(NewDensity(ctx, "", WithText("family=clayton parameters=8")))
	draws := must(DataFrom(cellsOf(clayton.Sample(ctx, 300)), twin.Names()...))
	expect(pValue(twin.Test(ctx, draws, With("resamples", 39))) < 0.05, "a Gaussian copula")
	same(number("probability")(vine.Scenario(ctx)), 1)
	normal := must(FitDensity(ctx, table, "multivariate_normal"))
	same(must(normal.Condition(ctx, With("given", "b=1"))).Names(), []string{"a", "c"})

	check(table.AppendText("ward", slices.Repeat([]string{"east", "west"}, 150)))
	same(must(FitDensity(ctx, table, "", With("families", "gaussian"))).Labels(3), table.Labels(3))
	same(must(FitMonitor(ctx, table, "")).Labels(3), table.Labels(3))
	path := filepath.Join(t.TempDir(), "pair.causant")
	check(pair.Save(path))
	same(must(LoadDensity(path)).Names(), pair.Names())
	refused(errorOf(LoadSEM(path)), "density")
}

func TestAStudentFollowsItsTeacher(t *testing.T) {
	_, a, b, c := chain(300)
	teacher := must(FitPredictor(ctx, b, c, "ridge"))
	taught := must(DataFrom(cellsOf(teacher.Apply(ctx, b, "")), "c"))
	near(cellsOf(must(Distil(ctx, a, c, b, nil, teacher, "ridge")).Apply(ctx, a, "")).Values,
		cellsOf(must(Distil(ctx, a, c, nil, taught, nil, "ridge")).Apply(ctx, a, "")).Values...)
}

func TestSketchesAgreeWithTheirTables(t *testing.T) {
	table, a, b, c := chain(300)
	sketch := must(PlanSketch(ctx, table, With("target", "c")))
	before := must(sketch.Clone())
	check(sketch.Add(ctx, table))
	same([]int64{before.RowCount(), must(sketch.Empty()).RowCount(), sketch.RowCount()}, []int64{0, 0, 300})
	refused(sketch.Merge(sketch), "itself")
	near([]float64{pValue(sketch.Test(ctx, []string{"a"}, []string{"c"}, []string{"b"}, "fisher_z"))},
		pValue(Test(ctx, a, c, b, "fisher_z")))
	near(must(must(sketch.Screen(ctx, "pearson")).Reals("value")),
		must(must(Screen(ctx, table, "pearson")).Reals("value"))...)
	expect(pValue(sketch.TwoSample(ctx, sketch, "")) > 0.99, "a difference from itself")
	linear := With("test", "fisher_z")
	edges := must(must(Discover(ctx, table, "", linear)).Edges())
	same(must(must(sketch.Discover(ctx, "", linear)).Edges()), edges)
	analysis := must(sketch.Analyze(ctx, linear, With("direction", "none")))
	same(must(analysis.Type("graph")), TypeHandle)
	same(must(must(analysis.Graph("graph")).Edges()), edges)
	same(number("n")(sketch.Moments()), 300)
	same(must(sketch.Transform(ctx, "", With("components", 2))).ComponentCount(), 2)
	same(must(must(must(sketch.Predictor(ctx, "")).Describe()).Texts("targets")), []string{"c"})
	cars := must(OpenReader(ctx, "../../examples/auto_mpg.csv", With("columns", "mpg,weight")))
	same(must(ReadSketch(t.Context(), cars, nil)).RowCount(), 392)
}

func TestAMonitorNamesWhatChanged(t *testing.T) {
	table, _, _, _ := chain(1000)
	monitor := must(FitMonitor(ctx, table, ""))
	same(monitor.Names(), table.Names())
	for monitor.RowCount() < 500 && !must(monitor.Feed([]float64{0, 0, 50})) {
	}
	same([]int64{monitor.AlarmCount(), monitor.SkippedCount(), int64(monitor.ColumnCount())}, []int64{1, 0, 3})
	changes := must(monitor.Changes())
	expect(changes[0].X == 2 && changes[0].Y == -1 && monitor.Score() > 1, changes)
	expect(slices.ContainsFunc(changes, func(it Change) bool { return it.Score == monitor.Score() }), changes)
	check(monitor.Reset())
	same(len(must(must(monitor.FeedData(ctx, table)).Reals("scores"))), 1000)
}
