package causant

// #include <causant/causant.h>
import "C"

import "context"

// A Density is a distribution of a table's rows: a copula, a vine with or without margins, or
// another.
type Density struct{ *handle[*C.causant_density] }

var makeDensity = maker[Density](func(p *C.causant_density) { C.causant_density_free(p) })

// FitDensity fits a table. The default method is empirical margins and a vine.
func FitDensity(ctx context.Context, data *Data, method string,
	options ...Option) (*Density, error) {
	return makeDensity(func(c *call, out **C.causant_density) {
		C.causant_density_fit(read(c, data), orNull(method), c.options(ctx, options), out, c.err)
	})
}

// NewDensity makes a copula from the parameters in its options.
func NewDensity(ctx context.Context, method string, options ...Option) (*Density, error) {
	return makeDensity(func(c *call, out **C.causant_density) {
		C.causant_density_create(orNull(method), c.options(ctx, options), out, c.err)
	})
}

// DensityFromVinecopulib reads the JSON of a vinecopulib vine or pair copula.
func DensityFromVinecopulib(json string) (*Density, error) {
	return makeDensity(func(c *call, out **C.causant_density) {
		C.causant_density_from_vinecopulib(chars(json), C.int64_t(len(json)), out, c.err)
	})
}

// Vinecopulib gives its copula as vinecopulib's JSON, which holds neither margins nor names.
func (d *Density) Vinecopulib() (string, error) {
	return textOf(func(c *call, out **C.causant_buffer) {
		C.causant_density_to_vinecopulib(read(c, d), out, c.err)
	})
}

// Adapt refits the parts that differ between source, which the vine was fitted to, and target.
func (d *Density) Adapt(ctx context.Context, source, target *Data,
	options ...Option) (*Density, error) {
	return makeDensity(func(c *call, out **C.causant_density) {
		C.causant_density_adapt(read(c, d), read(c, source), read(c, target),
			c.options(ctx, options), out, c.err)
	})
}

// Condition gives, of a normal distribution or a mixture, that of the other columns at the option
// given.
func (d *Density) Condition(ctx context.Context, options ...Option) (*Density, error) {
	return makeDensity(func(c *call, out **C.causant_density) {
		C.causant_density_condition(read(c, d), c.options(ctx, options), out, c.err)
	})
}

// Edge gives the pair copula in this row of the description's table edges.
func (d *Density) Edge(edge int) (*Density, error) {
	return makeDensity(func(c *call, out **C.causant_density) {
		C.causant_density_edge(read(c, d), C.int64_t(edge), out, c.err)
	})
}

// ColumnCount says how many columns it has.
func (d *Density) ColumnCount() int {
	return peek(d, func(p *C.causant_density) int { return int(C.causant_density_column_count(p)) })
}

// Names gives the columns' names.
func (d *Density) Names() []string {
	return peek(d, func(p *C.causant_density) []string {
		return goTexts(C.causant_density_column_count(p), func(i C.int64_t) *C.char {
			return C.causant_density_column_name(p, i)
		})
	})
}

// Labels gives those that a column's values are positions in; none if it holds numbers.
func (d *Density) Labels(column int) []string {
	return peek(d, func(p *C.causant_density) []string {
		return goTexts(C.causant_density_label_count(p, C.int64_t(column)), func(i C.int64_t) *C.char {
			return C.causant_density_label(p, C.int64_t(column), i)
		})
	})
}

// Summary gives its fitted parts, as text for people.
func (d *Density) Summary() (string, error) {
	return textOf(func(c *call, out **C.causant_buffer) {
		C.causant_density_summary(read(c, d), out, c.err)
	})
}

// Sample draws rows, under the options given and given_quantiles.
func (d *Density) Sample(ctx context.Context, rows int,
	options ...Option) (Matrix[float64], *Result, error) {
	return filled(rows, d.ColumnCount(), func(into Matrix[float64]) (*Result, error) {
		return d.SampleInto(ctx, into, options...)
	})
}

// SampleInto draws as many rows as into has.
func (d *Density) SampleInto(ctx context.Context, into Matrix[float64],
	options ...Option) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		density := read(c, d)
		values, at := output(into, into.Rows, int(C.causant_density_column_count(density)))
		C.causant_density_sample(density, at.rows, c.options(ctx, options), values, at.rowStride,
			at.columnStride, out, c.err)
	})
}

// Scenario estimates the probability of the options' intervals, and a weighted sum under them.
func (d *Density) Scenario(ctx context.Context, options ...Option) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_density_scenario(read(c, d), c.options(ctx, options), out, c.err)
	})
}

// Test tests whether data come from a pair copula's family.
func (d *Density) Test(ctx context.Context, data *Data, options ...Option) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_density_test(read(c, d), read(c, data), c.options(ctx, options), out, c.err)
	})
}

// Outputs gives the names of the columns that an operation writes.
func (d *Density) Outputs(ctx context.Context, operation string,
	options ...Option) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_density_outputs(read(c, d), orNull(operation), c.options(ctx, options), out,
			c.err)
	})
}

// Apply gives an operation's outputs for each row of data, and the warnings.
func (d *Density) Apply(ctx context.Context, data *Data, operation string,
	options ...Option) (Matrix[float64], *Result, error) {
	return apply(ctx, d, data, operation, options)
}

// ApplyInto writes them to into.
func (d *Density) ApplyInto(ctx context.Context, into Matrix[float64], data *Data, operation string,
	options ...Option) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		table := read(c, data)
		values, at := output(into, rowCount(table), into.Columns)
		C.causant_density_apply(read(c, d), table, orNull(operation), c.options(ctx, options),
			values, at.columns, at.rowStride, at.columnStride, out, c.err)
	})
}

// Describe gives what was fitted, with the warnings of its fit.
func (d *Density) Describe() (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_density_describe(read(c, d), out, c.err)
	})
}

// Save writes a model file. If that fails, a file already at path is left whole.
func (d *Density) Save(path string) error {
	return run(func(c *call) {
		C.causant_density_save(read(c, d), text(path), c.err)
	})
}

// MarshalBinary gives the bytes of its model file, for [ModelFromBytes].
func (d *Density) MarshalBinary() ([]byte, error) {
	return bytesOf(func(c *call, out **C.causant_buffer) {
		C.causant_density_to_bytes(read(c, d), out, c.err)
	})
}

// Density takes the model as a [Density], and refuses one of another kind.
func (m *Model) Density() (*Density, error) {
	return makeDensity(func(c *call, out **C.causant_density) {
		C.causant_model_density(read(c, m), out, c.err)
	})
}

// LoadDensity reads a model file of this kind.
func LoadDensity(path string) (*Density, error) {
	return load(path, (*Model).Density)
}
