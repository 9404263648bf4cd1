package causant

// #include <causant/causant.h>
import "C"

import "context"

// A Transform is a fitted map from rows to components.
type Transform struct{ *handle[*C.causant_transform] }

var makeTransform = maker[Transform](func(p *C.causant_transform) { C.causant_transform_free(p) })

// FitTransform fits one. y is nil unless the method has two views or a target, as "cca" has.
func FitTransform(ctx context.Context, x, y *Data, method string,
	options ...Option) (*Transform, error) {
	return makeTransform(func(c *call, out **C.causant_transform) {
		C.causant_transform_fit(read(c, x), read(c, y), orNull(method), c.options(ctx, options),
			out, c.err)
	})
}

// ComponentCount says how many components it has.
func (t *Transform) ComponentCount() int {
	return peek(t, func(p *C.causant_transform) int {
		return int(C.causant_transform_component_count(p))
	})
}

// Outputs gives the names of the columns that an operation writes.
func (t *Transform) Outputs(ctx context.Context, operation string,
	options ...Option) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_transform_outputs(read(c, t), orNull(operation), c.options(ctx, options), out,
			c.err)
	})
}

// Apply gives an operation's outputs for each row of data, and the warnings.
func (t *Transform) Apply(ctx context.Context, data *Data, operation string,
	options ...Option) (Matrix[float64], *Result, error) {
	return apply(ctx, t, data, operation, options)
}

// ApplyInto writes them to into.
func (t *Transform) ApplyInto(ctx context.Context, into Matrix[float64], data *Data,
	operation string, options ...Option) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		table := read(c, data)
		values, at := output(into, rowCount(table), into.Columns)
		C.causant_transform_apply(read(c, t), table, orNull(operation), c.options(ctx, options),
			values, at.columns, at.rowStride, at.columnStride, out, c.err)
	})
}

// Describe gives what was fitted, with the warnings of its fit.
func (t *Transform) Describe() (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_transform_describe(read(c, t), out, c.err)
	})
}

// Save writes a model file. If that fails, a file already at path is left whole.
func (t *Transform) Save(path string) error {
	return run(func(c *call) {
		C.causant_transform_save(read(c, t), text(path), c.err)
	})
}

// MarshalBinary gives the bytes of its model file, for [ModelFromBytes].
func (t *Transform) MarshalBinary() ([]byte, error) {
	return bytesOf(func(c *call, out **C.causant_buffer) {
		C.causant_transform_to_bytes(read(c, t), out, c.err)
	})
}

// Transform takes the model as a [Transform], and refuses one of another kind.
func (m *Model) Transform() (*Transform, error) {
	return makeTransform(func(c *call, out **C.causant_transform) {
		C.causant_model_transform(read(c, m), out, c.err)
	})
}

// LoadTransform reads a model file of this kind.
func LoadTransform(path string) (*Transform, error) {
	return load(path, (*Model).Transform)
}
