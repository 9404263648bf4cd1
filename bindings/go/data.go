package causant

// #include <causant/causant.h>
import "C"

import (
	"context"
	"unsafe"
)

// A Kind says what a column's values mean.
type Kind int32

const (
	// Continuous is numbers.
	Continuous Kind = C.CAUSANT_KIND_CONTINUOUS
	// Ordinal is values of which only the order counts.
	Ordinal Kind = C.CAUSANT_KIND_ORDINAL
	// Categorical is labels without order.
	Categorical Kind = C.CAUSANT_KIND_CATEGORICAL
)

// Data is named columns of equal length. NaN and infinities are missing cells.
type Data struct{ *handle[*C.causant_data] }

var makeData = maker[Data](func(p *C.causant_data) { C.causant_data_free(p) })

// NewData gives a table of no columns.
func NewData() (*Data, error) {
	return makeData(func(c *call, out **C.causant_data) {
		C.causant_data_create(out, c.err)
	})
}

// DataFrom gives a table of continuous columns. With no names, each is named by its position.
func DataFrom(cells Cells, names ...string) (*Data, error) {
	return makeData(func(c *call, out **C.causant_data) {
		c.check(C.causant_data_create(out, c.err))
		cells.appendTo(c, *out, names, Continuous)
	})
}

// ReadData reads a whole file. The path "-" is standard input.
func ReadData(ctx context.Context, path string, options ...Option) (*Data, error) {
	return makeData(func(c *call, out **C.causant_data) {
		C.causant_data_read(text(path), c.options(ctx, options), out, c.err)
	})
}

// Append adds columns of numbers. With no names, each is named by its position.
func (d *Data) Append(cells Cells, kind Kind, names ...string) error {
	return run(func(c *call) { cells.appendTo(c, change(c, d), names, kind) })
}

// AppendLabels adds a categorical or ordinal column of indices into labels; -1 is a missing cell.
func (d *Data) AppendLabels(name string, codes []int32, labels []string, kind Kind) error {
	return run(func(c *call) {
		C.causant_data_append_labels(change(c, d), text(name), first[C.int32_t](codes), size(codes),
			1, c.texts(labels), size(labels), C.int32_t(kind), c.err)
	})
}

// AppendText adds a categorical column of texts; an empty one is a missing cell.
func (d *Data) AppendText(name string, cells []string) error {
	return run(func(c *call) {
		C.causant_data_append_text(change(c, d), text(name), c.convert(cells, orNull), size(cells),
			c.err)
	})
}

// Select gives the columns of these names, sharing their storage.
func (d *Data) Select(names ...string) (*Data, error) {
	positions := make([]int, len(names))
	for i, name := range names {
		var err error
		if positions[i], err = d.Find(name); err != nil {
			return nil, err
		}
	}
	return d.SelectAt(positions...)
}

// SelectAt gives the columns at these positions, sharing their storage.
func (d *Data) SelectAt(positions ...int) (*Data, error) {
	return makeData(func(c *call, out **C.causant_data) {
		wide := list(size(positions), func(i C.int64_t) int64 { return int64(positions[i]) })
		C.causant_data_select(read(c, d), first[C.int64_t](wide), size(wide), out, c.err)
	})
}

// Declare gives the table as the options columns, exclude, categorical, ordinal and na declare it.
func (d *Data) Declare(ctx context.Context, options ...Option) (*Data, error) {
	return makeData(func(c *call, out **C.causant_data) {
		C.causant_data_declare(read(c, d), c.options(ctx, options), out, c.err)
	})
}

// Describe gives the keys rows and columns. The warnings say what its reader assumed.
func (d *Data) Describe() (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_data_describe(read(c, d), out, c.err)
	})
}

// RowCount says how many rows there are.
func (d *Data) RowCount() int { return peek(d, rowCount) }

// ColumnCount says how many columns there are.
func (d *Data) ColumnCount() int {
	return peek(d, func(p *C.causant_data) int { return int(C.causant_data_column_count(p)) })
}

// Names gives the columns' names.
func (d *Data) Names() []string {
	return peek(d, func(p *C.causant_data) []string {
		return goTexts(C.causant_data_column_count(p), func(i C.int64_t) *C.char {
			return C.causant_data_column_name(p, i)
		})
	})
}

// Find gives the position of the column of this name.
func (d *Data) Find(name string) (int, error) {
	return compute(func(c *call) int {
		var column C.int64_t
		C.causant_data_find(read(c, d), text(name), &column, c.err)
		return int(column)
	})
}

// Kind gives a column's kind, or -1 if there is no such column.
func (d *Data) Kind(column int) Kind {
	return peek(d, func(p *C.causant_data) Kind {
		return Kind(C.causant_data_column_kind(p, C.int64_t(column)))
	})
}

// Labels gives a column's labels, in the order of their codes; none if it holds numbers.
func (d *Data) Labels(column int) []string {
	return peek(d, func(p *C.causant_data) []string {
		return goTexts(C.causant_data_label_count(p, C.int64_t(column)), func(i C.int64_t) *C.char {
			return C.causant_data_label(p, C.int64_t(column), i)
		})
	})
}

// Values gives a column's numbers, or the codes of its labels.
func (d *Data) Values(column int) ([]float64, error) {
	return compute(func(c *call) []float64 {
		table := read(c, d)
		values := make([]float64, rowCount(table))
		C.causant_data_values(table, C.int64_t(column), first[C.double](values), 1, c.err)
		return values
	})
}

// Line gives the line of its file on which a row begins, from 1; 0 if it has none.
func (d *Data) Line(row int) int {
	return peek(d, func(p *C.causant_data) int {
		return int(C.causant_data_line(p, C.int64_t(row)))
	})
}

func rowCount(table *C.causant_data) int { return int(C.causant_data_row_count(table)) }

func (c *call) tables(tables []*Data) **C.causant_data {
	raw := list(size(tables), func(i C.int64_t) *C.causant_data { return read(c, tables[i]) })
	return unsafe.SliceData(raw)
}
