// Vine samples one loaded model from 500 goroutines, each with a deadline:
//
//	vine [-rows N] [-deadline D] MODEL
//
// A goroutine inside the library holds an operating system thread. So each first waits for one of a
// few buffers, which bounds both the threads and the memory however many goroutines there are.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"runtime"
	"runtime/pprof"
	"sync"
	"time"

	"causant"
)

const requests = 500

type sampler struct {
	vine    *causant.Density
	buffers chan causant.Matrix[float64]
}

func newSampler(vine *causant.Density, rows, atOnce int) sampler {
	buffers, columns := make(chan causant.Matrix[float64], atOnce), vine.ColumnCount()
	for range atOnce {
		buffers <- causant.ByColumns(make([]float64, rows*columns), rows, columns)
	}
	return sampler{vine, buffers}
}

// mean draws a sample, and gives the mean of its first column.
func (s sampler) mean(ctx context.Context, seed int) (float64, error) {
	var draws causant.Matrix[float64]
	select {
	case draws = <-s.buffers:
		defer func() { s.buffers <- draws }()
	case <-ctx.Done():
		return 0, ctx.Err()
	}
	result, err := s.vine.SampleInto(ctx, draws, causant.With("seed", seed))
	if err != nil {
		return 0, err
	}
	defer result.Close()
	sum := 0.0
	for _, value := range draws.Values[:draws.Rows] {
		sum += value
	}
	return sum / float64(draws.Rows), nil
}

type answer struct {
	mean float64
	err  error
}

// serve answers each request, whose seed is its position, in a goroutine of its own.
func (s sampler) serve(deadline time.Duration) []answer {
	answers := make([]answer, requests)
	var group sync.WaitGroup
	for seed := range answers {
		group.Go(func() {
			ctx, cancel := context.WithTimeout(context.Background(), deadline)
			defer cancel()
			answers[seed].mean, answers[seed].err = s.mean(ctx, seed)
		})
	}
	group.Wait()
	return answers
}

func threads() int { return pprof.Lookup("threadcreate").Count() }

func main() {
	log.SetFlags(0)
	rows := flag.Int("rows", 1000, "the rows that each request draws")
	deadline := flag.Duration("deadline", time.Second, "how long a request may wait and work")
	if flag.Parse(); flag.NArg() != 1 || *rows < 1 {
		log.Fatal("usage: vine [-rows N] [-deadline D] MODEL")
	}
	vine, err := causant.LoadDensity(flag.Arg(0))
	if err != nil {
		log.Fatal(err)
	}
	defer vine.Close()

	late := 0
	for _, answer := range newSampler(vine, *rows, runtime.GOMAXPROCS(0)).serve(*deadline) {
		if errors.Is(answer.err, context.DeadlineExceeded) {
			late++
		} else if answer.err != nil {
			log.Fatal(answer.err)
		}
	}
	fmt.Printf("%d served and %d late, on %d threads\n", requests-late, late, threads())
}
