package causant_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	. "causant"
)

func product(a, b, tile Matrix[float64]) error {
	for i := range a.Rows {
		for j := range b.Rows {
			tile.Set(i, j, a.At(i, 0)*b.At(j, 0))
		}
	}
	return nil
}

// watchedKernel gives a channel that is closed once the library has let go of the callback.
func watchedKernel() (*Kernel, chan struct{}) {
	fill, released := product, make(chan struct{})
	held := &fill
	runtime.AddCleanup(held, func(released chan struct{}) { close(released) }, released)
	return must(KernelFromFunc(func(a, b, tile Matrix[float64]) error { return (*held)(a, b, tile) })), released
}

func collectUntil(t *testing.T, released chan struct{}) {
	for range 6000 {
		runtime.GC()
		select {
		case <-released:
			return
		case <-time.After(10 * time.Millisecond):
		}
	}
	t.Fatal("the callback is still held")
}

func TestForgottenHandlesAreFreed(t *testing.T) {
	_, released := watchedKernel()
	collectUntil(t, released)
}

func TestACallbackLastsAsLongAsItsLastHolder(t *testing.T) {
	_, a, b, _ := chain(30)
	kernel, released := watchedKernel()
	fitted := must(FitPredictor(ctx, a, b, "ridge", With("kernel", kernel), With("penalty", 1)))
	check(kernel.Close())
	runtime.GC()
	linear := must(FitPredictor(ctx, a, b, "ridge", With("kernel", "linear"), With("penalty", 1)))
	near(cellsOf(fitted.Apply(ctx, a, "")).Values, cellsOf(linear.Apply(ctx, a, "")).Values...)
	check(fitted.Close())
	collectUntil(t, released)
	runtime.KeepAlive([]any{kernel, fitted})
}

func TestClosedHandlesAreRefusedEvenWhereNilWouldDo(t *testing.T) {
	table, a, b, c := chain(30)
	check(errors.Join(table.Close(), b.Close(), b.Close()))
	refused(errorOf(Test(ctx, a, c, b, "fisher_z")), "the *causant.Data is closed")
	refused(errorOf(new(Graph).Edges()), "closed")
	refused(errorOf(new(Reader).Next(ctx, 1)), "closed")
	same([]int{b.RowCount(), len(b.Names()), a.RowCount()}, []int{0, 0, 30})
}

func TestACallbackMayReadOrCloseTheHandlesOfItsCallButNotChangeThem(t *testing.T) {
	x := must(DataFrom(Column([]int{2, 3})))
	var kernel *Kernel
	kernel = must(KernelFromFunc(func(a, b, tile Matrix[float64]) error {
		same(must(x.Values(0)), []float64{2, 3})
		conflict := panicOf(func() { x.AppendText("more", []string{"p", "q"}) })
		expect(strings.Contains(fmt.Sprint(conflict), "used and changed at once"), conflict)
		check(kernel.Close())
		return product(a, b, tile)
	}))
	same(must(kernel.Gram(ctx, x, nil)).Values, []float64{4, 6, 6, 9})
	refused(errorOf(kernel.Describe()), "closed")
	check(x.AppendText("more", []string{"p", "q"}))
}

func TestEachCallGetsTheErrorOrPanicOfItsOwnCallback(t *testing.T) {
	kernel := must(KernelFromFunc(func(a, _, _ Matrix[float64]) error {
		runtime.Gosched()
		number := int(a.At(0, 0))
		if number%2 == 0 {
			panic(number)
		}
		return fmt.Errorf("%w at %d.", io.ErrShortWrite, number)
	}))
	var group sync.WaitGroup
	for number := range 64 {
		group.Go(func() {
			var err error
			caught := panicOf(func() { _, err = kernel.Gram(ctx, must(DataFrom(Column([]int{number}))), nil) })
			if number%2 == 0 {
				same[any](caught, number)
			} else {
				expect(errors.Is(err, io.ErrShortWrite) && errors.Is(err, ErrCancelled), err)
				expect(strings.HasSuffix(err.Error(), fmt.Sprintf(" %d.", number)), err)
			}
		})
	}
	group.Wait()
}

func TestClosingWhileOthersSample(t *testing.T) {
	copula := must(NewDensity(ctx, "", WithText("family=frank parameters=5")))
	want := cellsOf(copula.Sample(ctx, 500))
	var group, started sync.WaitGroup
	for range 16 {
		started.Add(1)
		group.Go(func() {
			started.Done()
			into := ByRows(make([]float64, 1000), 500, 2)
			for {
				if _, err := copula.SampleInto(ctx, into); err != nil {
					refused(err, "closed")
					return
				}
				same(into, want)
			}
		})
	}
	started.Wait()
	check(copula.Close())
	group.Wait()
}

func TestAContextOrProgressStopsARunningCall(t *testing.T) {
	_, a, b, _ := chain(2000)
	endless := With("permutations", 10_000_000)
	running, cancel := context.WithCancel(ctx)
	defer cancel()
	_, err := Test(running, a, b, nil, "hsic", endless, WithProgress(func(stage string, fraction float64) error {
		expect(stage != "" && fraction >= 0 && fraction <= 1, fmt.Sprint(stage, fraction))
		cancel()
		return nil
	}))
	expect(errors.Is(err, context.Canceled) && errors.Is(err, ErrCancelled), err)
	_, err = Test(ctx, a, b, nil, "hsic", endless, WithProgress(func(string, float64) error { return io.EOF }))
	expect(errors.Is(err, io.EOF), err)
}

func TestAReaderHeedsEachContextAndLosesNothing(t *testing.T) {
	out, in, err := os.Pipe()
	check(err)
	defer out.Close()
	must(in.WriteString("x,y\n" + strings.Repeat("1,2\n", 200)))
	opening, cancel := context.WithCancel(ctx)
	reader := must(OpenReader(opening, fmt.Sprint("/dev/fd/", out.Fd())))
	cancel()
	same(must(reader.Next(ctx, 50)).Line(0), 2)

	// The pipe is still open, so only the deadline can end this call.
	hurried, cancel := context.WithTimeout(ctx, 50*time.Millisecond)
	defer cancel()
	_, err = reader.Next(hurried, 0)
	expect(errors.Is(err, context.DeadlineExceeded), err)
	check(in.Close())
	same(must(reader.Next(ctx, 0)).RowCount(), 150)
	same(errorOf(reader.Next(ctx, 0)), io.EOF)
	check(reader.Close())
	refused(errorOf(reader.Next(ctx, 0)), "closed")
}
