package causant_test

import (
	"cmp"
	"context"
	"encoding"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	. "causant"
)

// TestSharedCases runs tests/bindings/cases.txt, whose README gives the format.
func TestSharedCases(t *testing.T) {
	t.Chdir("../../tests/bindings")
	saveTo := cmp.Or(os.Getenv("CAUSANT_SAVE_TO"), t.TempDir())
	all := line{held: map[string]any{}, saveTo: saveTo}
	all.loadFrom = cmp.Or(os.Getenv("CAUSANT_LOAD_FROM"), saveTo)
	for text := range strings.Lines(string(must(os.ReadFile("cases.txt")))) {
		if words := strings.Fields(text); len(words) > 0 && text[0] != '#' {
			if failure := panicOf(func() { all.run(words) }); failure != nil {
				t.Fatal(text, failure)
			}
		}
	}
	expect(len(all.held) > 0, "no cases")
}

type line struct {
	held             map[string]any
	saveTo, loadFrom string
	words            []string
	ctx              context.Context
	options          []Option
}

func (l line) run(words []string) {
	if words[0] == "fails" {
		caught := panicOf(func() { l.run(words[3:]) })
		var failure *Error
		err, _ := caught.(error)
		expect(errors.As(err, &failure) && failure.Status.Error() == words[1], caught)
		expect(strings.Contains(failure.Message, words[2]), failure)
		return
	}
	l.words, l.ctx = words, ctx
	if with := slices.Index(words, "with"); with >= 0 {
		l.words = words[:with]
		for _, word := range words[with+1:] {
			l.setOption(word)
		}
	}
	if made := l.make(); made != nil {
		l.held[words[1]] = made
	} else if !l.change() {
		l.check()
	}
}

func (l *line) setOption(word string) {
	if word == "cancelled" {
		var cancel func()
		l.ctx, cancel = context.WithCancel(ctx)
		cancel()
	} else if key, name, isHandle := strings.Cut(word, "=@"); isHandle {
		l.options = append(l.options, With(key, l.held[name]))
	} else {
		key, value, _ := strings.Cut(word, "=")
		l.options = append(l.options, With(key, value))
	}
}

func at[T any](l line, word int) T { return l.held[l.words[word]].(T) }

func (l line) table(word int) *Data {
	if l.words[word] == "-" {
		return nil
	}
	return at[*Data](l, word)
}

func (l line) count(word int) int { return must(strconv.Atoi(l.words[word])) }

func (l line) numbers(first int) (values []float64) {
	for _, word := range l.words[first:] {
		values = append(values, must(strconv.ParseFloat(word, 64)))
	}
	return values
}

func (l line) edges() (edges []Edge) {
	for words := range slices.Chunk(l.words[2:], 3) {
		edges = append(edges, Edge{From: words[0], Mark: words[1], To: words[2]})
	}
	return edges
}

func (l line) method() string {
	if last := l.words[len(l.words)-1]; last != "-" {
		return last
	}
	return ""
}

// make gives nil for a verb that makes nothing.
func (l line) make() any {
	ctx, words, method, options := l.ctx, l.words, l.method(), l.options
	switch words[0] {
	case "read":
		return must(ReadData(ctx, words[2], options...))
	case "reader":
		return must(OpenReader(ctx, words[2], options...))
	case "next":
		return must(at[*Reader](l, 2).Next(ctx, l.count(3)))
	case "select":
		return must(l.table(2).Select(words[3:]...))
	case "values":
		return Column(must(l.table(2).Values(must(l.table(2).Find(words[3])))))
	case "measure":
		return must(Measure(ctx, l.table(2), l.table(3), l.table(4), method, options...))
	case "test":
		return must(Test(ctx, l.table(2), l.table(3), l.table(4), method, options...))
	case "two_sample":
		return must(TwoSample(ctx, []*Data{l.table(2), l.table(3)}, method, options...))
	case "direction":
		return must(Direction(ctx, l.table(2), l.table(3), method, options...))
	case "granger":
		return must(Granger(ctx, l.table(2), l.table(3), nil, nil, method, options...))
	case "screen":
		return must(Screen(ctx, l.table(2), method, options...))
	case "analyze":
		return must(Analyze(ctx, l.table(2), options...))
	case "discover":
		return must(Discover(ctx, l.table(2), method, options...))
	case "result_graph":
		return must(at[*Result](l, 2).Graph(words[3]))
	case "graph":
		return must(NewGraph(l.edges(), nil, ""))
	case "compare":
		return must(at[*Graph](l, 2).Compare(at[*Graph](l, 3)))
	case "knowledge":
		return must(NewKnowledge())
	case "kernel":
		return must(NewKernel(ctx, words[2], options...))
	case "gram":
		return must(at[*Kernel](l, 2).Gram(ctx, l.table(3), l.table(4), options...))
	case "density":
		return must(NewDensity(ctx, method, options...))
	case "sem":
		return must(ParseSEM(words[2]))
	case "classifier":
		return must(PretrainedClassifier(words[2]))
	case "fit":
		return l.fit(l.table(3), l.table(4))
	case "apply":
		type applicable interface {
			Apply(context.Context, *Data, string, ...Option) (Matrix[float64], *Result, error)
		}
		return cellsOf(at[applicable](l, 2).Apply(ctx, l.table(3), method, options...))
	case "sample":
		return cellsOf(at[*Density](l, 2).Sample(ctx, l.count(3), options...))
	case "simulate":
		return must(at[*SEM](l, 2).Sample(ctx, l.count(3), options...))
	case "classify":
		return must(at[*Classifier](l, 2).Apply(ctx, []*Data{l.table(3)}, options...))
	case "sketch_measure":
		return must(at[*Sketch](l, 2).Measure(ctx, words[3:4], words[4:5], nil, method, options...))
	case "describe":
		return must(at[interface{ Describe() (*Result, error) }](l, 2).Describe())
	case "load":
		return take(must(LoadModel(filepath.Join(l.loadFrom, words[2]))))
	case "from_bytes":
		return take(must(ModelFromBytes(must(at[encoding.BinaryMarshaler](l, 2).MarshalBinary()))))
	}
	return nil
}

func (l line) fit(x, y *Data) any {
	switch l.words[2] {
	case "density":
		return must(FitDensity(l.ctx, x, l.method(), l.options...))
	case "transform":
		return must(FitTransform(l.ctx, x, y, l.method(), l.options...))
	case "predictor":
		return must(FitPredictor(l.ctx, x, y, l.method(), l.options...))
	case "sem":
		return must(FitSEM(l.ctx, x, l.method(), l.options...))
	case "monitor":
		return must(FitMonitor(l.ctx, x, l.method(), l.options...))
	}
	return must(PlanSketch(l.ctx, x, l.options...))
}

func take(model *Model) any {
	defer model.Close()
	switch model.Kind() {
	case "classifier":
		return must(model.Classifier())
	case "density":
		return must(model.Density())
	case "transform":
		return must(model.Transform())
	case "predictor":
		return must(model.Predictor())
	case "sem":
		return must(model.SEM())
	case "monitor":
		return must(model.Monitor())
	}
	return must(model.Sketch())
}

func (l line) growing() *Data {
	if l.held[l.words[1]] == nil {
		l.held[l.words[1]] = must(NewData())
	}
	return l.table(1)
}

func (l line) change() bool {
	switch l.words[0] {
	case "numbers":
		check(l.growing().Append(Column(l.numbers(3)), Continuous, l.words[2]))
	case "texts":
		check(l.growing().AppendText(l.words[2], l.words[3:]))
	case "forbid":
		check(at[*Knowledge](l, 1).Forbid(l.words[2], l.words[3]))
	case "add":
		check(at[*Sketch](l, 1).Add(l.ctx, l.table(2), l.options...))
	case "merge":
		check(at[*Sketch](l, 1).Merge(at[*Sketch](l, 2)))
	case "feed":
		must(at[*Monitor](l, 1).Feed(l.numbers(2)))
	case "save":
		check(at[interface{ Save(string) error }](l, 1).Save(filepath.Join(l.saveTo, l.words[2])))
	default:
		return false
	}
	return true
}

func (l line) check() {
	switch l.words[0] {
	case "matrix":
		found := at[Matrix[float64]](l, 1)
		same([]int{found.Rows, found.Columns}, []int{l.count(2), l.count(3)})
		near(found.Values, l.numbers(4)...)
	case "edges":
		same(must(at[*Graph](l, 1).Edges()), l.edges())
	case "warns":
		warnings := strings.Join(at[*Result](l, 1).Warnings(), "\n")
		expect(strings.Contains(warnings, l.words[2]), warnings)
	case "json":
		json := string(must(at[*Result](l, 1).MarshalJSON()))
		expect(strings.Contains(json, l.words[2]), json)
	default:
		l.checkKey(at[*Result](l, 1), l.words[2])
	}
}

func (l line) checkKey(result *Result, key string) {
	if outer, inner, found := strings.Cut(key, "/"); found {
		l.checkKey(must(result.Inner(outer)), inner)
		return
	}
	switch l.words[0] {
	case "real":
		near([]float64{must(result.Real(key))}, l.numbers(3)...)
	case "integer":
		same(must(result.Integer(key)), int64(l.count(3)))
	case "text":
		same([]string{must(result.Text(key))}, l.words[3:])
	case "reals":
		near(must(result.Reals(key)), l.numbers(3)...)
	case "integers":
		var found []string
		for _, value := range must(result.Integers(key)) {
			found = append(found, strconv.FormatInt(value, 10))
		}
		same(found, l.words[3:])
	case "words":
		same(must(result.Texts(key)), l.words[3:])
	default:
		panic("an unknown verb")
	}
}
