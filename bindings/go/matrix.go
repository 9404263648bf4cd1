package causant

// #include <causant/causant.h>
import "C"

import (
	"fmt"
	"math"
	"unsafe"
)

// A Number is a type that a table takes.
type Number interface {
	float64 | float32 | int | int32 | int64
}

// A Matrix is numbers in the caller's layout: cell (i, j) is Values[i*RowStride+j*ColumnStride].
// Calls check that the cells lie inside Values, and that those which they write do not overlap.
type Matrix[T Number] struct {
	Values                  []T
	Rows, Columns           int
	RowStride, ColumnStride int
}

// Cells is a [Matrix] of any [Number].
type Cells interface {
	appendTo(c *call, data *C.causant_data, names []string, kind Kind)
}

// Column is the values as one column.
func Column[T Number](values []T) Matrix[T] { return ByColumns(values, len(values), 1) }

// ByRows is values that are stored row after row.
func ByRows[T Number](values []T, rows, columns int) Matrix[T] {
	return Matrix[T]{values, rows, columns, columns, 1}
}

// ByColumns is values that are stored column after column.
func ByColumns[T Number](values []T, rows, columns int) Matrix[T] {
	return Matrix[T]{values, rows, columns, 1, rows}
}

// At gives cell (i, j). It panics if there is none.
func (m Matrix[T]) At(i, j int) T { return m.Values[m.index(i, j)] }

// Set changes cell (i, j). It panics if there is none.
func (m Matrix[T]) Set(i, j int, value T) { m.Values[m.index(i, j)] = value }

func (m Matrix[T]) index(i, j int) int {
	if i < 0 || i >= m.Rows || j < 0 || j >= m.Columns {
		panic(fmt.Sprintf("causant: (%d, %d) is outside %d rows of %d", i, j, m.Rows, m.Columns))
	}
	return i*m.RowStride + j*m.ColumnStride
}

// layout is a Matrix's, checked, as C takes it.
type layout struct{ rows, columns, rowStride, columnStride C.int64_t }

func (m Matrix[T]) layout() layout {
	if min(m.Rows, m.Columns, m.RowStride, m.ColumnStride) < 0 {
		refuse("a matrix has a negative size or stride")
	}
	// As floats, the products cannot wrap round.
	last := float64(m.Rows-1)*float64(m.RowStride) + float64(m.Columns-1)*float64(m.ColumnStride)
	if m.Rows > 0 && m.Columns > 0 && last >= float64(len(m.Values)) {
		refuse("%d numbers are too few for %d rows of %d at the strides %d and %d",
			len(m.Values), m.Rows, m.Columns, m.RowStride, m.ColumnStride)
	}
	return layout{
		C.int64_t(m.Rows), C.int64_t(m.Columns), C.int64_t(m.RowStride), C.int64_t(m.ColumnStride),
	}
}

// output checks that out has room for exactly this much.
func output(out Matrix[float64], rows, columns int) (*C.double, layout) {
	if out.Rows != rows || out.Columns != columns {
		refuse("the output must have %d rows and %d columns", rows, columns)
	}
	at := out.layout()
	// Whether the cells of each line differ, and lie before those of the next.
	apart := func(cells, cellStride, lines, lineStride int) bool {
		return (cells == 1 || cellStride > 0) && (lines == 1 || lineStride > (cells-1)*cellStride)
	}
	if rows > 0 && columns > 0 && !apart(columns, out.ColumnStride, rows, out.RowStride) &&
		!apart(rows, out.RowStride, columns, out.ColumnStride) {
		refuse("the output's rows overlap, and so do its columns")
	}
	return first[C.double](out.Values), at
}

// zeros gives a matrix, row after row. It may be called only in a call.
func zeros(rows, columns int) Matrix[float64] {
	// Past this, make would panic.
	const most = min(1<<45, math.MaxInt/8)
	if rows < 0 || columns < 0 || columns > 0 && rows > most/columns {
		refuse("there cannot be %d rows of %d", rows, columns)
	}
	return ByRows(make([]float64, rows*columns), rows, columns)
}

// filled gives a new matrix that fill has written.
func filled(rows, columns int,
	fill func(into Matrix[float64]) (*Result, error)) (Matrix[float64], *Result, error) {
	values, err := compute(func(*call) Matrix[float64] { return zeros(rows, columns) })
	if err != nil {
		return Matrix[float64]{}, nil, err
	}
	result, err := fill(values)
	if err != nil {
		return Matrix[float64]{}, nil, err
	}
	return values, result, nil
}

func (m Matrix[T]) appendTo(c *call, data *C.causant_data, names []string, kind Kind) {
	if len(names) > 0 && len(names) != m.Columns {
		refuse("there must be a name for each column, or none")
	}
	at, cNames, cKind := m.layout(), c.texts(names), C.int32_t(kind)
	var cell T
	switch {
	case any(cell) == float32(0):
		C.causant_data_append_f32(data, cNames, first[C.float](m.Values),
			at.rows, at.columns, at.rowStride, at.columnStride, cKind, c.err)
	case any(cell) == float64(0):
		C.causant_data_append_f64(data, cNames, first[C.double](m.Values),
			at.rows, at.columns, at.rowStride, at.columnStride, cKind, c.err)
	case unsafe.Sizeof(cell) == 4:
		C.causant_data_append_i32(data, cNames, first[C.int32_t](m.Values),
			at.rows, at.columns, at.rowStride, at.columnStride, cKind, c.err)
	default:
		C.causant_data_append_i64(data, cNames, first[C.int64_t](m.Values),
			at.rows, at.columns, at.rowStride, at.columnStride, cKind, c.err)
	}
}
