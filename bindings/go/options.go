package causant

// #include <causant/causant.h>
import "C"

import (
	"context"
	"math"
	"reflect"
	"unsafe"
)

// An Option is a setting of a call, which checks it against its method. Of two with one key, the
// later holds. Any number of calls may use one at once.
type Option struct {
	set func(c *call, options *C.causant_options)
}

// With sets a key to a bool, an integer, a float, a string, a slice of integers, floats or strings,
// a [*Kernel], a [*Graph] or a [*Knowledge]. The value is read by each call that gets the option. An
// inner method's keys are dotted, as in "test.bandwidth".
func With(key string, value any) Option {
	return Option{func(c *call, options *C.causant_options) {
		switch value := value.(type) {
		case *Kernel:
			C.causant_options_set_kernel(options, text(key), read(c, value), c.err)
		case *Graph:
			C.causant_options_set_graph(options, text(key), read(c, value), c.err)
		case *Knowledge:
			C.causant_options_set_knowledge(options, text(key), read(c, value), c.err)
		default:
			c.setPlain(options, key, value)
		}
	}}
}

// WithText sets each key=value in settings, where blanks or semicolons separate them.
func WithText(settings string) Option {
	return Option{func(c *call, options *C.causant_options) {
		C.causant_options_parse(options, text(settings), c.err)
	}}
}

// WithProgress has the call say how far its stage has come, from 0 to 1, on the calling goroutine.
// An error cancels the call, which wraps it; a panic comes out of the call.
func WithProgress(report func(stage string, fraction float64) error) Option {
	if report == nil {
		return Option{}
	}
	return Option{func(c *call, options *C.causant_options) {
		c.handOver(report, func(user unsafe.Pointer) C.int32_t {
			return C.causant_options_set_progress(options, progressCallback, user, releaseCallback, c.err)
		})
	}}
}

func (c *call) setPlain(options *C.causant_options, key string, value any) {
	plain := reflect.ValueOf(value)
	var element reflect.Value
	if plain.Kind() == reflect.Slice {
		element = reflect.Zero(plain.Type().Elem())
	}
	switch {
	case plain.Kind() == reflect.Bool:
		// As text it also suits a choice such as header, which may be "auto".
		answer := "no"
		if plain.Bool() {
			answer = "yes"
		}
		C.causant_options_set_text(options, text(key), text(answer), c.err)
	case isInteger(plain):
		C.causant_options_set_integer(options, text(key), integerOf(plain), c.err)
	case plain.CanFloat():
		C.causant_options_set_real(options, text(key), C.double(plain.Float()), c.err)
	case plain.Kind() == reflect.String:
		C.causant_options_set_text(options, text(key), text(plain.String()), c.err)
	case isInteger(element):
		values := elements(plain, integerOf)
		C.causant_options_set_integers(options, text(key), first[C.int64_t](values), size(values), c.err)
	case element.CanFloat():
		values := elements(plain, reflect.Value.Float)
		C.causant_options_set_reals(options, text(key), first[C.double](values), size(values), c.err)
	case element.Kind() == reflect.String:
		values := elements(plain, reflect.Value.String)
		C.causant_options_set_texts(options, text(key), c.texts(values), size(values), c.err)
	default:
		refuse("the option %q cannot be a %T", key, value)
	}
}

func elements[V any](slice reflect.Value, convert func(reflect.Value) V) []V {
	return list(C.int64_t(slice.Len()), func(i C.int64_t) V { return convert(slice.Index(int(i))) })
}

func isInteger(value reflect.Value) bool { return value.CanInt() || value.CanUint() }

func integerOf(value reflect.Value) C.int64_t {
	if value.CanInt() {
		return C.int64_t(value.Int())
	}
	if value.Uint() > math.MaxInt64 {
		refuse("%d is not below 2^63", value.Uint())
	}
	return C.int64_t(value.Uint())
}

// options gives C's options, which last until the call ends.
func (c *call) options(ctx context.Context, options []Option) *C.causant_options {
	return c.optionsHolding(c.heed(ctx, nil), options)
}

func (c *call) optionsHolding(cancel *C.causant_cancel, options []Option) *C.causant_options {
	var raw *C.causant_options
	c.check(C.causant_options_create(&raw, c.err))
	c.later(func() { C.causant_options_free(raw) })
	c.check(C.causant_options_set_cancel(raw, cancel, c.err))
	for _, option := range options {
		if option.set != nil {
			option.set(c, raw)
			c.endIfFailed()
		}
	}
	return raw
}
