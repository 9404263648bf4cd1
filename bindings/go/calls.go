package causant

// #include <causant/causant.h>
import "C"

import "context"

// Analyze is the main job: it checks a table, ranks its dependences and learns its causal graph.
// Show the warnings above everything else: they say when the p-values mislead.
func Analyze(ctx context.Context, data *Data, options ...Option) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_data_analyze(read(c, data), c.options(ctx, options), out, c.err)
	})
}

// Measure gives the dependence of x and y under the key value. given may be nil.
func Measure(ctx context.Context, x, y, given *Data, method string,
	options ...Option) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_dependence_measure(read(c, x), read(c, y), read(c, given), orNull(method),
			c.options(ctx, options), out, c.err)
	})
}

// Test tests whether x and y are independent: keys statistic and p_value. given may be nil.
func Test(ctx context.Context, x, y, given *Data, method string,
	options ...Option) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_dependence_test(read(c, x), read(c, y), read(c, given), orNull(method),
			c.options(ctx, options), out, c.err)
	})
}

// Interval is [Measure] with a bootstrap interval from lower to upper.
func Interval(ctx context.Context, x, y, given *Data, method string,
	options ...Option) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_dependence_interval(read(c, x), read(c, y), read(c, given), orNull(method),
			c.options(ctx, options), out, c.err)
	})
}

// Screen tests all pairs of columns, or each column against the option target.
func Screen(ctx context.Context, data *Data, method string, options ...Option) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_dependence_screen(read(c, data), orNull(method), c.options(ctx, options), out,
			c.err)
	})
}

// Select chooses the columns that the option target depends on: key selected.
func Select(ctx context.Context, data *Data, method string, options ...Option) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_dependence_select(read(c, data), orNull(method), c.options(ctx, options), out,
			c.err)
	})
}

// Joint tests whether all the variables are independent, or if there is one, all its columns.
func Joint(ctx context.Context, variables []*Data, method string,
	options ...Option) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_dependence_joint(c.tables(variables), size(variables), orNull(method),
			c.options(ctx, options), out, c.err)
	})
}

// TwoSample tests whether two or more samples have one distribution.
func TwoSample(ctx context.Context, samples []*Data, method string,
	options ...Option) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_samples_test(c.tables(samples), size(samples), orNull(method),
			c.options(ctx, options), out, c.err)
	})
}

// Witness says where the first of two samples is denser: key witness, for each row of at or, if
// that is nil, of the samples.
func Witness(ctx context.Context, samples []*Data, at *Data, method string,
	options ...Option) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_samples_witness(c.tables(samples), size(samples), read(c, at), orNull(method),
			c.options(ctx, options), out, c.err)
	})
}

// Direction says which of two columns causes the other: score is positive when x causes y.
func Direction(ctx context.Context, x, y *Data, method string, options ...Option) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_direction_pair(read(c, x), read(c, y), orNull(method), c.options(ctx, options),
			out, c.err)
	})
}

// DirectionPairs is [Direction] for many tables of two columns.
func DirectionPairs(ctx context.Context, pairs []*Data, method string,
	options ...Option) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_direction_pairs(c.tables(pairs), size(pairs), orNull(method),
			c.options(ctx, options), out, c.err)
	})
}

// DirectionTable is [Direction] for all pairs of columns, or each against the option target.
func DirectionTable(ctx context.Context, data *Data, method string,
	options ...Option) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_direction_table(read(c, data), orNull(method), c.options(ctx, options), out,
			c.err)
	})
}

// DirectionTime says whether one column runs forward or backward in time: key decision.
func DirectionTime(ctx context.Context, series *Data, method string,
	options ...Option) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_direction_time(read(c, series), orNull(method), c.options(ctx, options), out,
			c.err)
	})
}

// GeneratePair draws a synthetic pair, the columns x and y.
func GeneratePair(ctx context.Context, recipe string, options ...Option) (*Data, error) {
	return makeData(func(c *call, out **C.causant_data) {
		C.causant_direction_generate(orNull(recipe), c.options(ctx, options), out, c.err)
	})
}

// Discover learns a causal graph whose nodes are the columns.
func Discover(ctx context.Context, data *Data, method string, options ...Option) (*Graph, error) {
	return makeGraph(func(c *call, out **C.causant_graph) {
		C.causant_graph_discover(read(c, data), orNull(method), c.options(ctx, options), out, c.err)
	})
}

// Bootstrap runs a search on resamples: the table edges says how often each was found.
func Bootstrap(ctx context.Context, data *Data, method string, options ...Option) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_graph_bootstrap(read(c, data), orNull(method), c.options(ctx, options), out,
			c.err)
	})
}

// Effect estimates the average effect of the column x on the column y, adjusting for those that the
// option graph chooses or given names.
func Effect(ctx context.Context, data *Data, x, y, method string,
	options ...Option) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_effect_estimate(read(c, data), text(x), text(y), orNull(method),
			c.options(ctx, options), out, c.err)
	})
}

// Granger tests whether the past of cause bears on effect. index holds the columns that the options
// time and group name; it and given may be nil.
func Granger(ctx context.Context, cause, effect, given, index *Data, method string,
	options ...Option) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_series_granger(read(c, cause), read(c, effect), read(c, given), read(c, index),
			orNull(method), c.options(ctx, options), out, c.err)
	})
}

// SeriesTest tests whether two series are independent at every lag up to the option lags. index may
// be nil.
func SeriesTest(ctx context.Context, x, y, index *Data, method string,
	options ...Option) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_series_test(read(c, x), read(c, y), read(c, index), orNull(method),
			c.options(ctx, options), out, c.err)
	})
}
