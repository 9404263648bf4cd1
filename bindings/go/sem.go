package causant

// #include <causant/causant.h>
import "C"

import "context"

// A SEM is a structural equation model: a mechanism for each node of a DAG.
type SEM struct{ *handle[*C.causant_sem] }

var makeSEM = maker[SEM](func(p *C.causant_sem) { C.causant_sem_free(p) })

// ParseSEM builds one from equations, such as "x = normal(0, 1); y = 2 * x + uniform(-1, 1)".
func ParseSEM(equations string) (*SEM, error) {
	return makeSEM(func(c *call, out **C.causant_sem) {
		C.causant_sem_parse(text(equations), out, c.err)
	})
}

// NewSEM builds one from coefficients, or at random.
func NewSEM(ctx context.Context, method string, options ...Option) (*SEM, error) {
	return makeSEM(func(c *call, out **C.causant_sem) {
		C.causant_sem_create(orNull(method), c.options(ctx, options), out, c.err)
	})
}

// FitSEM fits one to the DAG of the option graph.
func FitSEM(ctx context.Context, data *Data, method string, options ...Option) (*SEM, error) {
	return makeSEM(func(c *call, out **C.causant_sem) {
		C.causant_sem_fit(read(c, data), orNull(method), c.options(ctx, options), out, c.err)
	})
}

// Intervene gives the model with these equations in place of their nodes' own.
func (s *SEM) Intervene(equations string) (*SEM, error) {
	return makeSEM(func(c *call, out **C.causant_sem) {
		C.causant_sem_intervene(read(c, s), text(equations), out, c.err)
	})
}

// Sample draws a table with a column for each node.
func (s *SEM) Sample(ctx context.Context, rows int, options ...Option) (*Data, error) {
	return makeData(func(c *call, out **C.causant_data) {
		C.causant_sem_sample(read(c, s), C.int64_t(rows), c.options(ctx, options), out, c.err)
	})
}

// Counterfactual gives what each row would have been under the intervention of the option do.
func (s *SEM) Counterfactual(ctx context.Context, data *Data, options ...Option) (*Data, error) {
	return makeData(func(c *call, out **C.causant_data) {
		C.causant_sem_counterfactual(read(c, s), read(c, data), c.options(ctx, options), out, c.err)
	})
}

// Graph gives its DAG.
func (s *SEM) Graph() (*Graph, error) {
	return makeGraph(func(c *call, out **C.causant_graph) {
		C.causant_sem_graph(read(c, s), out, c.err)
	})
}

// Summary gives an equation for each node, a line each.
func (s *SEM) Summary() (string, error) {
	return textOf(func(c *call, out **C.causant_buffer) {
		C.causant_sem_summary(read(c, s), out, c.err)
	})
}

// Describe gives what was fitted, with the warnings of its fit.
func (s *SEM) Describe() (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_sem_describe(read(c, s), out, c.err)
	})
}

// Save writes a model file. If that fails, a file already at path is left whole.
func (s *SEM) Save(path string) error {
	return run(func(c *call) {
		C.causant_sem_save(read(c, s), text(path), c.err)
	})
}

// MarshalBinary gives the bytes of its model file, for [ModelFromBytes].
func (s *SEM) MarshalBinary() ([]byte, error) {
	return bytesOf(func(c *call, out **C.causant_buffer) {
		C.causant_sem_to_bytes(read(c, s), out, c.err)
	})
}

// SEM takes the model as a [SEM], and refuses one of another kind.
func (m *Model) SEM() (*SEM, error) {
	return makeSEM(func(c *call, out **C.causant_sem) {
		C.causant_model_sem(read(c, m), out, c.err)
	})
}

// LoadSEM reads a model file of this kind.
func LoadSEM(path string) (*SEM, error) {
	return load(path, (*Model).SEM)
}
