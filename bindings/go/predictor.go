package causant

// #include <causant/causant.h>
import "C"

import "context"

// A Predictor predicts numbers or classes from the other columns of a row.
type Predictor struct{ *handle[*C.causant_predictor] }

var makePredictor = maker[Predictor](func(p *C.causant_predictor) { C.causant_predictor_free(p) })

// FitPredictor fits a predictor of y or, if that is nil, of the column of x that the option target
// names.
func FitPredictor(ctx context.Context, x, y *Data, method string,
	options ...Option) (*Predictor, error) {
	return makePredictor(func(c *call, out **C.causant_predictor) {
		C.causant_predictor_fit(read(c, x), read(c, y), orNull(method), c.options(ctx, options),
			out, c.err)
	})
}

// Distil fits a student of x to y and to soft labels: softLabels, or the predictions of teacher, or
// of one that is fitted first. A teacher sees privileged, or else x. All but x may be nil.
func Distil(ctx context.Context, x, y, privileged, softLabels *Data, teacher *Predictor,
	method string, options ...Option) (*Predictor, error) {
	return makePredictor(func(c *call, out **C.causant_predictor) {
		C.causant_predictor_distil(read(c, x), read(c, y), read(c, privileged), read(c, softLabels),
			read(c, teacher), orNull(method), c.options(ctx, options), out, c.err)
	})
}

// Outputs gives the names of the columns that an operation writes.
func (p *Predictor) Outputs(ctx context.Context, operation string,
	options ...Option) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_predictor_outputs(read(c, p), orNull(operation), c.options(ctx, options), out,
			c.err)
	})
}

// Apply gives an operation's outputs for each row of data, and the warnings.
func (p *Predictor) Apply(ctx context.Context, data *Data, operation string,
	options ...Option) (Matrix[float64], *Result, error) {
	return apply(ctx, p, data, operation, options)
}

// ApplyInto writes them to into.
func (p *Predictor) ApplyInto(ctx context.Context, into Matrix[float64], data *Data,
	operation string, options ...Option) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		table := read(c, data)
		values, at := output(into, rowCount(table), into.Columns)
		C.causant_predictor_apply(read(c, p), table, orNull(operation), c.options(ctx, options),
			values, at.columns, at.rowStride, at.columnStride, out, c.err)
	})
}

// Describe gives what was fitted, with the warnings of its fit.
func (p *Predictor) Describe() (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_predictor_describe(read(c, p), out, c.err)
	})
}

// Save writes a model file. If that fails, a file already at path is left whole.
func (p *Predictor) Save(path string) error {
	return run(func(c *call) {
		C.causant_predictor_save(read(c, p), text(path), c.err)
	})
}

// MarshalBinary gives the bytes of its model file, for [ModelFromBytes].
func (p *Predictor) MarshalBinary() ([]byte, error) {
	return bytesOf(func(c *call, out **C.causant_buffer) {
		C.causant_predictor_to_bytes(read(c, p), out, c.err)
	})
}

// Predictor takes the model as a [Predictor], and refuses one of another kind.
func (m *Model) Predictor() (*Predictor, error) {
	return makePredictor(func(c *call, out **C.causant_predictor) {
		C.causant_model_predictor(read(c, m), out, c.err)
	})
}

// LoadPredictor reads a model file of this kind.
func LoadPredictor(path string) (*Predictor, error) {
	return load(path, (*Model).Predictor)
}
