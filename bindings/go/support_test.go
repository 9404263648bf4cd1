package causant_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"

	. "causant"
)

// These panic rather than take a *testing.T, so that they can wrap a call of two results.

var ctx = context.Background()

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[V any](value V, err error) V {
	check(err)
	return value
}

func cellsOf(values Matrix[float64], _ *Result, err error) Matrix[float64] { return must(values, err) }

func errorOf[V any](_ V, err error) error { return err }

func expect(holds bool, found any) {
	if !holds {
		panic(fmt.Sprint("found ", found))
	}
}

func same[V any](found, want V) { expect(reflect.DeepEqual(found, want), found) }

func near(found []float64, want ...float64) {
	expect(len(found) == len(want), found)
	for i := range want {
		expect(math.Abs(found[i]-want[i]) <= 1e-9*math.Abs(want[i])+1e-12, found)
	}
}

func refused(err error, word string) {
	expect(errors.Is(err, ErrInvalidArgument) && strings.Contains(err.Error(), word), err)
}

func panicOf(body func()) (value any) {
	defer func() { value = recover() }()
	body()
	return nil
}

// chain draws the table of a --> b --> c, and gives its columns too.
func chain(rows int) (table, a, b, c *Data) {
	model := must(ParseSEM("a = normal(0, 1); b = 2 * a + normal(0, 1); c = b + normal(0, 1)"))
	table = must(model.Sample(ctx, rows))
	return table, must(table.Select("a")), must(table.Select("b")), must(table.Select("c"))
}
