// Package causant measures dependence, models it with copulas and learns causal graphs, through
// Causant's C library. The C headers and docs/reference.md list the methods, their options and the
// keys of their results.
//
// An empty method, operation or kind is the default one, and a handle that a call can do without
// may be nil.
//
// Close frees a handle at once; the garbage collector frees those that are forgotten. Goroutines may
// share any handle while none changes it. A call that would change one that is in use, or use one
// that is being changed, panics.
//
// A call that takes options takes a context first, and stops when that is done. Each call holds an
// operating system thread while it runs, so bound how many run at once, as examples/vine does.
package causant

// #cgo pkg-config: causant
import "C"
