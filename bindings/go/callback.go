package causant

/*
#include <causant/causant.h>
#include <pthread.h>
#include <stdlib.h>

extern int32_t causantGoProgress(void*, char*, double);
extern int32_t causantGoKernel(void*, double*, int64_t, double*, int64_t, int64_t, double*);
extern void causantGoRelease(void*);
*/
import "C"

import (
	"runtime/cgo"
	"sync"
	"unsafe"
)

var (
	progressCallback = C.causant_progress(C.causantGoProgress)
	kernelCallback   = C.causant_kernel_callback(C.causantGoKernel)
	releaseCallback  = C.causant_release(C.causantGoRelease)
)

// handOver gives function to a C function that takes a callback's user, with releaseCallback.
func (c *call) handOver(function any, take func(user unsafe.Pointer) C.int32_t) {
	user := C.malloc(C.size_t(unsafe.Sizeof(cgo.Handle(0))))
	*(*cgo.Handle)(user) = cgo.NewHandle(function)
	status := take(user)
	if status != C.CAUSANT_OK {
		causantGoRelease(user)
	}
	c.check(status)
}

//export causantGoRelease
func causantGoRelease(user unsafe.Pointer) {
	(*cgo.Handle)(user).Delete()
	C.free(user)
}

//export causantGoProgress
func causantGoProgress(user unsafe.Pointer, stage *C.char, fraction C.double) C.int32_t {
	report := (*cgo.Handle)(user).Value().(func(string, float64) error)
	return shield(func() error { return report(C.GoString(stage), float64(fraction)) })
}

//export causantGoKernel
func causantGoKernel(user unsafe.Pointer, a *C.double, aRows C.int64_t, b *C.double,
	bRows, columns C.int64_t, tile *C.double) C.int32_t {
	fill := (*cgo.Handle)(user).Value().(func(a, b, tile Matrix[float64]) error)
	lent := func(cells *C.double, rows, columns C.int64_t) Matrix[float64] {
		values := unsafe.Slice((*float64)(unsafe.Pointer(cells)), rows*columns)
		return ByColumns(values, int(rows), int(columns))
	}
	return shield(func() error {
		return fill(lent(a, aRows, columns), lent(b, bRows, columns), lent(tile, aRows, bRows))
	})
}

// callbackFailures holds a callback's error or panic, by thread, for the call that it stopped.
var callbackFailures sync.Map

type panicked struct{ value any }

// shield runs a callback, whose panic must not unwind through C.
func shield(callback func() error) (stop C.int32_t) {
	defer func() {
		if value := recover(); value != nil {
			callbackFailures.Store(C.pthread_self(), panicked{value})
			stop = 1
		}
	}()
	if err := callback(); err != nil {
		callbackFailures.Store(C.pthread_self(), err)
		return 1
	}
	return 0
}

// takeCallbackFailure gives the error of this thread's callback, or takes its panic up again.
func takeCallbackFailure() error {
	failure, _ := callbackFailures.LoadAndDelete(C.pthread_self())
	if caught, ok := failure.(panicked); ok {
		panic(caught.value)
	}
	err, _ := failure.(error)
	return err
}
