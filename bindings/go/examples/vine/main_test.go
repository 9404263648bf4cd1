package main

import (
	"context"
	"errors"
	"math"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
	"time"

	"causant"
)

const atOnce = 4

// The runtime's own threads grow with this, so the bound would depend on the machine.
func init() { runtime.GOMAXPROCS(atOnce) }

func must[V any](value V, err error) V {
	if err != nil {
		panic(err)
	}
	return value
}

func loadedVine(t *testing.T) *causant.Density {
	cars := must(causant.ReadData(t.Context(), "../../../../examples/auto_mpg.csv"))
	cars = must(cars.Select("mpg", "weight", "acceleration"))
	fitted := must(causant.FitDensity(t.Context(), cars, "", causant.With("families", "gaussian")))
	path := filepath.Join(t.TempDir(), "cars.causant")
	if err := fitted.Save(path); err != nil {
		t.Fatal(err)
	}
	return must(causant.LoadDensity(path))
}

func peakMegabytes() int64 {
	var usage syscall.Rusage
	must(0, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return usage.Maxrss >> 10
}

func TestEachPatientRequestGetsItsOwnSample(t *testing.T) {
	vine := loadedVine(t)
	alone, total := newSampler(vine, 200, 1), 0.0
	for seed, answer := range newSampler(vine, 200, atOnce).serve(time.Hour) {
		if want := must(alone.mean(t.Context(), seed)); answer.err != nil || answer.mean != want {
			t.Fatalf("request %d gave %v, and alone %v", seed, answer, want)
		}
		total += answer.mean
	}
	// The cars' mean mpg, within six standard errors of 100,000 draws.
	if mean := total / requests; math.Abs(mean-23.446) > 0.15 {
		t.Errorf("the mean is %v", mean)
	}
}

func TestOverloadKeepsThreadsAndMemoryBounded(t *testing.T) {
	vine := loadedVine(t)
	megabytesBefore, late := peakMegabytes(), 0
	// 10^8 rows in all, or 2.4 GB: far more than can be drawn in the time.
	for _, answer := range newSampler(vine, 200_000, atOnce).serve(time.Second) {
		if errors.Is(answer.err, context.DeadlineExceeded) {
			late++
		} else if answer.err != nil || math.Abs(answer.mean-23.446) > 0.15 {
			t.Fatal(answer)
		}
	}
	megabytes := peakMegabytes() - megabytesBefore
	t.Logf("%d late, %d threads, %d MB more", late, threads(), megabytes)
	if late == 0 || threads() > 32 || megabytes > 120 {
		t.Fail()
	}
}
