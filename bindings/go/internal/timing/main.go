// Timing times an hsic test for each line of standard input, for tests/benchmarks/bench_bindings.py.
package main

import (
	"bufio"
	"context"
	"encoding/binary"
	"fmt"
	"os"
	"time"

	"causant"
)

func must[V any](value V, err error) V {
	if err != nil {
		panic(err)
	}
	return value
}

func statistic(xs, ys []float64) float64 {
	x, y := must(causant.DataFrom(causant.Column(xs))), must(causant.DataFrom(causant.Column(ys)))
	defer x.Close()
	defer y.Close()
	result := must(causant.Test(context.Background(), x, y, nil, "hsic", causant.With("threads", 1)))
	defer result.Close()
	return must(result.Real("statistic"))
}

func main() {
	const rows = 100_000
	values := make([]float64, 2*rows)
	must(binary.Decode(must(os.ReadFile(os.Args[1])), binary.LittleEndian, values))
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		start := time.Now()
		found := statistic(values[:rows], values[rows:])
		fmt.Println(time.Since(start).Seconds(), found)
	}
}
