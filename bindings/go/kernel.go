package causant

// #include <causant/causant.h>
import "C"

import (
	"cmp"
	"context"
	"unsafe"
)

// A Kernel says how alike two rows are. A bandwidth that it leaves open is the median distance of x.
type Kernel struct{ *handle[*C.causant_kernel] }

var makeKernel = maker[Kernel](func(p *C.causant_kernel) { C.causant_kernel_free(p) })

// NewKernel makes one from a name, or a formula such as "gaussian(bandwidth=2)+0.5*linear".
func NewKernel(ctx context.Context, formula string, options ...Option) (*Kernel, error) {
	return makeKernel(func(c *call, out **C.causant_kernel) {
		C.causant_kernel_create(text(formula), c.options(ctx, options), out, c.err)
	})
}

// KernelFromFunc makes one of numeric rows from fill, which sets cell (i, j) of tile from row i of
// a and row j of b, and must not keep them: they are the library's memory. It must be symmetric and
// positive semidefinite. It runs on the calling goroutine. An error cancels the call, which wraps
// it; a panic comes out of the call.
func KernelFromFunc(fill func(a, b, tile Matrix[float64]) error) (*Kernel, error) {
	return makeKernel(func(c *call, out **C.causant_kernel) {
		if fill == nil {
			refuse("fill is nil")
		}
		c.handOver(fill, func(user unsafe.Pointer) C.int32_t {
			return C.causant_kernel_from_callback(kernelCallback, user, releaseCallback, out, c.err)
		})
	})
}

// Fit gives a copy whose bandwidths are set from x.
func (k *Kernel) Fit(ctx context.Context, x *Data, options ...Option) (*Kernel, error) {
	return makeKernel(func(c *call, out **C.causant_kernel) {
		C.causant_kernel_fit(read(c, k), read(c, x), c.options(ctx, options), out, c.err)
	})
}

// Describe gives the key formula, from which it can be made again.
func (k *Kernel) Describe() (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_kernel_describe(read(c, k), out, c.err)
	})
}

// Gram gives the kernel of each row of x with each row of y or, if that is nil, of x.
func (k *Kernel) Gram(ctx context.Context, x, y *Data, options ...Option) (Matrix[float64], error) {
	rows, columns := x.RowCount(), cmp.Or(y, x).RowCount()
	gram, _, err := filled(rows, columns, func(into Matrix[float64]) (*Result, error) {
		return nil, k.GramInto(ctx, into, x, y, options...)
	})
	return gram, err
}

// GramInto writes that to into.
func (k *Kernel) GramInto(ctx context.Context, into Matrix[float64], x, y *Data,
	options ...Option) error {
	return run(func(c *call) {
		rows, columns := read(c, x), read(c, y)
		values, at := output(into, rowCount(rows), rowCount(cmp.Or(columns, rows)))
		C.causant_kernel_gram(read(c, k), rows, columns, c.options(ctx, options), values,
			at.rowStride, at.columnStride, c.err)
	})
}

// Features gives count random features for each row of x.
func (k *Kernel) Features(ctx context.Context, x *Data, count int,
	options ...Option) (Matrix[float64], error) {
	features, _, err := filled(x.RowCount(), count, func(into Matrix[float64]) (*Result, error) {
		return nil, k.FeaturesInto(ctx, into, x, options...)
	})
	return features, err
}

// FeaturesInto writes as many features as into has columns.
func (k *Kernel) FeaturesInto(ctx context.Context, into Matrix[float64], x *Data,
	options ...Option) error {
	return run(func(c *call) {
		table := read(c, x)
		values, at := output(into, rowCount(table), into.Columns)
		C.causant_kernel_features(read(c, k), table, at.columns, c.options(ctx, options), values,
			at.rowStride, at.columnStride, c.err)
	})
}

// MeanFeatures gives the means of those features over the rows, without holding them all.
func (k *Kernel) MeanFeatures(ctx context.Context, x *Data, count int,
	options ...Option) ([]float64, error) {
	return compute(func(c *call) []float64 {
		means := zeros(1, count).Values
		C.causant_kernel_mean_features(read(c, k), read(c, x), size(means), c.options(ctx, options),
			first[C.double](means), 1, c.err)
		return means
	})
}

// Embedding gives the mean of the kernels of the rows of x, at each row of at.
func (k *Kernel) Embedding(ctx context.Context, x, at *Data, options ...Option) ([]float64, error) {
	return compute(func(c *call) []float64 {
		points := read(c, at)
		values := make([]float64, rowCount(points))
		C.causant_kernel_embedding(read(c, k), read(c, x), points, c.options(ctx, options),
			first[C.double](values), 1, c.err)
		return values
	})
}
