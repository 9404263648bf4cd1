package causant

// #include <causant/causant.h>
import "C"

import "context"

// A Sketch is sums over rows under a fixed plan, for data of any length, split in any way.
type Sketch struct{ *handle[*C.causant_sketch] }

var makeSketch = maker[Sketch](func(p *C.causant_sketch) { C.causant_sketch_free(p) })

// PlanSketch makes a plan from a fair sample of the rows, which are not added.
func PlanSketch(ctx context.Context, pilot *Data, options ...Option) (*Sketch, error) {
	return makeSketch(func(c *call, out **C.causant_sketch) {
		C.causant_sketch_plan(read(c, pilot), c.options(ctx, options), out, c.err)
	})
}

// ReadSketch sketches all rows of a reader that has given no batch, under the plan of plan or, if
// that is nil, its own.
func ReadSketch(ctx context.Context, reader *Reader, plan *Sketch,
	options ...Option) (*Sketch, error) {
	return makeSketch(func(c *call, out **C.causant_sketch) {
		file, cancel := reader.borrow(ctx, c)
		C.causant_sketch_read(file, read(c, plan), c.optionsHolding(cancel, options), out, c.err)
	})
}

// Empty gives a sketch of no rows with the same plan.
func (s *Sketch) Empty() (*Sketch, error) {
	return makeSketch(func(c *call, out **C.causant_sketch) {
		C.causant_sketch_empty(read(c, s), out, c.err)
	})
}

// Clone gives a copy that changes on its own.
func (s *Sketch) Clone() (*Sketch, error) {
	return makeSketch(func(c *call, out **C.causant_sketch) {
		C.causant_sketch_copy(read(c, s), out, c.err)
	})
}

// Add adds a batch. If that fails, the sketch is as it was.
func (s *Sketch) Add(ctx context.Context, batch *Data, options ...Option) error {
	return run(func(c *call) {
		C.causant_sketch_add(change(c, s), read(c, batch), c.options(ctx, options), c.err)
	})
}

// Merge adds the rows of another sketch of the same plan.
func (s *Sketch) Merge(other *Sketch) error {
	return run(func(c *call) {
		if other != nil && handleOf(other) == handleOf(s) {
			refuse("a sketch cannot be merged with itself")
		}
		C.causant_sketch_merge(change(c, s), read(c, other), c.err)
	})
}

// RowCount says how many rows it holds.
func (s *Sketch) RowCount() int64 {
	return peek(s, func(p *C.causant_sketch) int64 { return int64(C.causant_sketch_row_count(p)) })
}

// Moments gives its sums: the means and centred products of its features.
func (s *Sketch) Moments() (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_sketch_moments(read(c, s), out, c.err)
	})
}

// Measure is as [Measure]. Each variable is a list of columns.
func (s *Sketch) Measure(ctx context.Context, x, y, given []string, method string,
	options ...Option) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_sketch_measure(read(c, s), c.texts(x), size(x), c.texts(y), size(y),
			c.texts(given), size(given), orNull(method), c.options(ctx, options), out, c.err)
	})
}

// Test is as [Test]. Each variable is a list of columns.
func (s *Sketch) Test(ctx context.Context, x, y, given []string, method string,
	options ...Option) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_sketch_test(read(c, s), c.texts(x), size(x), c.texts(y), size(y), c.texts(given),
			size(given), orNull(method), c.options(ctx, options), out, c.err)
	})
}

// Screen is as [Screen].
func (s *Sketch) Screen(ctx context.Context, method string, options ...Option) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_sketch_screen(read(c, s), orNull(method), c.options(ctx, options), out, c.err)
	})
}

// TwoSample is as [TwoSample], with a sketch of the same plan.
func (s *Sketch) TwoSample(ctx context.Context, other *Sketch, method string,
	options ...Option) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_sketch_two_sample(read(c, s), read(c, other), orNull(method),
			c.options(ctx, options), out, c.err)
	})
}

// Discover is as [Discover].
func (s *Sketch) Discover(ctx context.Context, method string, options ...Option) (*Graph, error) {
	return makeGraph(func(c *call, out **C.causant_graph) {
		C.causant_sketch_discover(read(c, s), orNull(method), c.options(ctx, options), out, c.err)
	})
}

// Analyze is as [Analyze].
func (s *Sketch) Analyze(ctx context.Context, options ...Option) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_sketch_analyze(read(c, s), c.options(ctx, options), out, c.err)
	})
}

// Transform fits "pca" or "cca" to the plan's features of rows.
func (s *Sketch) Transform(ctx context.Context, method string,
	options ...Option) (*Transform, error) {
	return makeTransform(func(c *call, out **C.causant_transform) {
		C.causant_sketch_transform(read(c, s), orNull(method), c.options(ctx, options), out, c.err)
	})
}

// Predictor fits a predictor of the plan's target.
func (s *Sketch) Predictor(ctx context.Context, method string,
	options ...Option) (*Predictor, error) {
	return makePredictor(func(c *call, out **C.causant_predictor) {
		C.causant_sketch_predictor(read(c, s), orNull(method), c.options(ctx, options), out, c.err)
	})
}

// Describe gives what was fitted, with the warnings of its fit.
func (s *Sketch) Describe() (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_sketch_describe(read(c, s), out, c.err)
	})
}

// Save writes a model file. If that fails, a file already at path is left whole.
func (s *Sketch) Save(path string) error {
	return run(func(c *call) {
		C.causant_sketch_save(read(c, s), text(path), c.err)
	})
}

// MarshalBinary gives the bytes of its model file, for [ModelFromBytes].
func (s *Sketch) MarshalBinary() ([]byte, error) {
	return bytesOf(func(c *call, out **C.causant_buffer) {
		C.causant_sketch_to_bytes(read(c, s), out, c.err)
	})
}

// Sketch takes the model as a [Sketch], and refuses one of another kind.
func (m *Model) Sketch() (*Sketch, error) {
	return makeSketch(func(c *call, out **C.causant_sketch) {
		C.causant_model_sketch(read(c, m), out, c.err)
	})
}

// LoadSketch reads a model file of this kind.
func LoadSketch(path string) (*Sketch, error) {
	return load(path, (*Model).Sketch)
}
