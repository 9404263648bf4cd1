package causant

// #include <causant/causant.h>
import "C"

import (
	"slices"
	"unsafe"
)

// A Type says what a [Result] holds under a key.
type Type int32

const (
	// TypeInteger is an integer, or a flag.
	TypeInteger Type = C.CAUSANT_TYPE_INTEGER
	// TypeReal is a real number.
	TypeReal Type = C.CAUSANT_TYPE_REAL
	// TypeText is a text.
	TypeText Type = C.CAUSANT_TYPE_TEXT
	// TypeIntegers is a list or matrix of integers.
	TypeIntegers Type = C.CAUSANT_TYPE_INTEGERS
	// TypeReals is a list or matrix of real numbers.
	TypeReals Type = C.CAUSANT_TYPE_REALS
	// TypeTexts is a list or matrix of texts.
	TypeTexts Type = C.CAUSANT_TYPE_TEXTS
	// TypeResult is an inner result, such as settings.
	TypeResult Type = C.CAUSANT_TYPE_RESULT
	// TypeRecords is a table: an inner result whose values are its columns.
	TypeRecords Type = C.CAUSANT_TYPE_RECORDS
	// TypeHandle is an object such as a graph. Its text is its kind.
	TypeHandle Type = C.CAUSANT_TYPE_HANDLE
)

// A Result is what a call found, as named values and warnings. What it gives outlasts it.
type Result struct{ *handle[*C.causant_result] }

var makeResult = maker[Result](func(p *C.causant_result) { C.causant_result_free(p) })

// Keys gives its keys, in order.
func (r *Result) Keys() []string {
	return peek(r, func(p *C.causant_result) []string {
		return goTexts(C.causant_result_key_count(p), func(i C.int64_t) *C.char {
			return C.causant_result_key(p, i)
		})
	})
}

// Type says what a key holds.
func (r *Result) Type(key string) (Type, error) {
	return compute(func(c *call) Type {
		var value C.int32_t
		C.causant_result_type(read(c, r), text(key), &value, c.err)
		return Type(value)
	})
}

// Shape gives the size of a matrix or a table. A list has 0 columns.
func (r *Result) Shape(key string) (rows, columns int, err error) {
	var cRows, cColumns C.int64_t
	err = run(func(c *call) {
		C.causant_result_shape(read(c, r), text(key), &cRows, &cColumns, c.err)
	})
	return int(cRows), int(cColumns), err
}

// Integer gives an integer, or a flag.
func (r *Result) Integer(key string) (int64, error) {
	return compute(func(c *call) int64 {
		var value C.int64_t
		C.causant_result_integer(read(c, r), text(key), &value, c.err)
		return int64(value)
	})
}

// Real gives a real number, or an integer as one.
func (r *Result) Real(key string) (float64, error) {
	return compute(func(c *call) float64 {
		var value C.double
		C.causant_result_real(read(c, r), text(key), &value, c.err)
		return float64(value)
	})
}

// Text gives a text.
func (r *Result) Text(key string) (string, error) {
	return compute(func(c *call) string {
		var value *C.char
		C.causant_result_text(read(c, r), text(key), &value, c.err)
		return C.GoString(value)
	})
}

// Integers gives a list of integers, or a matrix row after row.
func (r *Result) Integers(key string) ([]int64, error) {
	return compute(func(c *call) []int64 {
		var values *C.int64_t
		var count C.int64_t
		C.causant_result_integers(read(c, r), text(key), &values, &count, c.err)
		return slices.Clone(unsafe.Slice((*int64)(unsafe.Pointer(values)), count))
	})
}

// Reals gives a list of real numbers, or a matrix row after row.
func (r *Result) Reals(key string) ([]float64, error) {
	return compute(func(c *call) []float64 {
		var values *C.double
		var count C.int64_t
		C.causant_result_reals(read(c, r), text(key), &values, &count, c.err)
		return slices.Clone(unsafe.Slice((*float64)(unsafe.Pointer(values)), count))
	})
}

// Texts gives a list of texts, or a matrix row after row.
func (r *Result) Texts(key string) ([]string, error) {
	return compute(func(c *call) []string {
		result, cKey := read(c, r), text(key)
		var rows, columns C.int64_t
		c.check(C.causant_result_shape(result, cKey, &rows, &columns, c.err))
		return goTexts(rows*max(columns, 1), func(i C.int64_t) (value *C.char) {
			c.check(C.causant_result_text_at(result, cKey, i, &value, c.err))
			return value
		})
	})
}

// Inner gives an inner result, or a table as one list for each of its fields.
func (r *Result) Inner(key string) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_result_inner(read(c, r), text(key), out, c.err)
	})
}

// Graph gives a graph, such as the one that [Analyze] has under "graph".
func (r *Result) Graph(key string) (*Graph, error) {
	return makeGraph(func(c *call, out **C.causant_graph) {
		C.causant_result_graph(read(c, r), text(key), out, c.err)
	})
}

// Warnings gives what its reader should be told.
func (r *Result) Warnings() []string {
	return peek(r, func(p *C.causant_result) []string {
		return goTexts(C.causant_result_warning_count(p), func(i C.int64_t) *C.char {
			return C.causant_result_warning(p, i)
		})
	})
}

// MarshalJSON gives all of it but graphs. NaN and infinities become null.
func (r *Result) MarshalJSON() ([]byte, error) {
	return bytesOf(func(c *call, out **C.causant_buffer) {
		C.causant_result_to_json(read(c, r), out, c.err)
	})
}
