package causant

// #include <causant/causant.h>
import "C"

import (
	"context"
	"runtime"
	"slices"
	"strings"
	"unsafe"
)

// A call holds what its C functions borrow, until they have returned.
type call struct {
	// err is the last argument of each fallible function. It is apart, since C may not be given
	// memory that holds Go's pointers.
	err      **C.causant_error
	ctx      context.Context
	releases []func()
	pinned   runtime.Pinner
}

// A refusal is a panic that ends a call between two C functions. It never leaves run.
type refusal struct{ *Error }

func refuse(format string, arguments ...any) { panic(refusal{invalid(format, arguments...)}) }

// run gives the first failure of body. All but its last fallible C function must be checked.
func run(body func(c *call)) (err error) {
	// A callback's failure is filed under its thread.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	c := &call{err: new(*C.causant_error), ctx: context.Background()}
	defer func() {
		for _, release := range slices.Backward(c.releases) {
			release()
		}
		c.pinned.Unpin()
		switch caught := recover().(type) {
		case nil:
		case refusal:
			err = caught.Error
		default:
			panic(caught)
		}
	}()
	body(c)
	c.endIfFailed()
	return nil
}

// check ends the call if the C function that gave this status has failed. Its error says more.
func (c *call) check(C.int32_t) { c.endIfFailed() }

func (c *call) endIfFailed() {
	var failure *Error
	if raw := *c.err; raw != nil {
		*c.err = nil
		failure = takeError(raw)
	}
	if err := takeCallbackFailure(); err != nil {
		failure = cancelled(err)
	} else if failure != nil && failure.Status == ErrCancelled && c.ctx.Err() != nil {
		failure = cancelled(c.ctx.Err())
	}
	if failure != nil {
		panic(refusal{failure})
	}
}

func (c *call) later(release func()) { c.releases = append(c.releases, release) }

// compute runs a body that gives a Go value.
func compute[V any](body func(c *call) V) (V, error) {
	var value, zero V
	if err := run(func(c *call) { value = body(c) }); err != nil {
		return zero, err
	}
	return value, nil
}

// bytesOf runs a C function that gives a buffer.
func bytesOf(body func(c *call, out **C.causant_buffer)) ([]byte, error) {
	return compute(func(c *call) []byte {
		var buffer *C.causant_buffer
		body(c, &buffer)
		defer C.causant_buffer_free(buffer)
		first := (*byte)(unsafe.Pointer(C.causant_buffer_data(buffer)))
		return slices.Clone(unsafe.Slice(first, C.causant_buffer_size(buffer)))
	})
}

func textOf(body func(c *call, out **C.causant_buffer)) (string, error) {
	bytes, err := bytesOf(body)
	return string(bytes), err
}

// list gives the values at each index below count.
func list[V any](count C.int64_t, at func(i C.int64_t) V) []V {
	values := make([]V, count)
	for i := range count {
		values[i] = at(i)
	}
	return values
}

func goTexts(count C.int64_t, at func(i C.int64_t) *C.char) []string {
	return list(count, func(i C.int64_t) string { return C.GoString(at(i)) })
}

func size[V any](values []V) C.int64_t { return C.int64_t(len(values)) }

// first points to the values as C's type T, which is laid out as V is.
func first[T, V any](values []V) *T { return (*T)(unsafe.Pointer(unsafe.SliceData(values))) }

func text(value string) *C.char {
	if strings.ContainsRune(value, 0) {
		refuse("%q holds a zero byte", value)
	}
	return chars(value)
}

// chars is for text that goes with its size.
func chars(value string) *C.char {
	terminated := make([]byte, len(value)+1)
	copy(terminated, value)
	return first[C.char](terminated)
}

// orNull gives NULL for the empty text: a default, or a missing cell.
func orNull(value string) *C.char {
	if value == "" {
		return nil
	}
	return text(value)
}

func (c *call) texts(values []string) **C.char { return c.convert(values, text) }

func (c *call) convert(values []string, each func(string) *C.char) **C.char {
	var pointers []*C.char
	for _, value := range values {
		pointer := each(value)
		c.pinned.Pin(pointer)
		pointers = append(pointers, pointer)
	}
	return unsafe.SliceData(pointers)
}
