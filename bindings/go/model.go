package causant

// #include <causant/causant.h>
import "C"

import "context"

// A Model is a saved model of any kind. Ask its kind, and take it by the method of that name.
type Model struct{ *handle[*C.causant_model] }

var makeModel = maker[Model](func(p *C.causant_model) { C.causant_model_free(p) })

// LoadModel reads a model file, and refuses a damaged one.
func LoadModel(path string) (*Model, error) {
	return makeModel(func(c *call, out **C.causant_model) {
		C.causant_model_load(text(path), out, c.err)
	})
}

// ModelFromBytes does the same from memory.
func ModelFromBytes(bytes []byte) (*Model, error) {
	return makeModel(func(c *call, out **C.causant_model) {
		C.causant_model_from_bytes(first[C.char](bytes), size(bytes), out, c.err)
	})
}

// Kind gives the noun of its type, such as "classifier".
func (m *Model) Kind() string {
	return peek(m, func(p *C.causant_model) string { return C.GoString(C.causant_model_kind(p)) })
}

func load[T any](path string, take func(*Model) (*T, error)) (*T, error) {
	model, err := LoadModel(path)
	if err != nil {
		return nil, err
	}
	defer model.Close()
	return take(model)
}

// An applicable model has operations that write a row of outputs for each row of a table.
type applicable interface {
	Outputs(context.Context, string, ...Option) (*Result, error)
	ApplyInto(context.Context, Matrix[float64], *Data, string, ...Option) (*Result, error)
}

func apply(ctx context.Context, model applicable, data *Data, operation string,
	options []Option) (Matrix[float64], *Result, error) {
	outputs, err := model.Outputs(ctx, operation, options...)
	if err != nil {
		return Matrix[float64]{}, nil, err
	}
	defer outputs.Close()
	columns, _, err := outputs.Shape("names")
	if err != nil {
		return Matrix[float64]{}, nil, err
	}
	return filled(data.RowCount(), columns, func(into Matrix[float64]) (*Result, error) {
		return model.ApplyInto(ctx, into, data, operation, options...)
	})
}
