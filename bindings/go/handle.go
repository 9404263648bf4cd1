package causant

import (
	"runtime"
	"sync"
)

// A handle owns the C pointer raw, and counts the calls that use it. It never waits for one, so a
// callback may use the handles of its own call.
type handle[P comparable] struct {
	mutex   sync.Mutex
	raw     P
	free    func(P)
	cleanup runtime.Cleanup
	users   int
	changed bool // By its one user.
	closed  bool
}

// An owner is an exported type that is a handle.
type owner[P comparable] interface{ ~struct{ *handle[P] } }

func handleOf[T owner[P], P comparable](o *T) *handle[P] {
	if o == nil {
		return nil
	}
	return struct{ *handle[P] }(*o).handle
}

// maker gives the function that runs a C function which makes a T. That gives nil for NULL.
func maker[T owner[P], P comparable](free func(P)) func(func(c *call, out *P)) (*T, error) {
	return func(body func(c *call, out *P)) (*T, error) {
		var raw, null P
		if err := run(func(c *call) { body(c, &raw) }); err != nil || raw == null {
			free(raw)
			return nil, err
		}
		h := &handle[P]{raw: raw, free: free}
		h.cleanup = runtime.AddCleanup(h, free, raw)
		return &T{h}, nil
	}
}

// Close frees the handle, once the calls that are using it have returned. It does not wait for
// them, never fails, and may be called again. Handles that were made from it stay valid.
func (h *handle[P]) Close() error {
	if h != nil {
		h.update(func() { h.closed = true })
	}
	return nil
}

// update makes a change, and frees the handle if that leaves it closed and unused.
func (h *handle[P]) update(change func()) {
	var raw, null P
	h.mutex.Lock()
	change()
	if h.closed && h.users == 0 {
		raw, h.raw = h.raw, null
	}
	h.mutex.Unlock()
	if raw != null {
		h.cleanup.Stop()
		runtime.KeepAlive(h)
		h.free(raw)
	}
}

// enter counts a user, unless the handle is closed.
func (h *handle[P]) enter(changes bool) bool {
	if h == nil {
		return false
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.closed {
		return false
	}
	if h.changed || changes && h.users > 0 {
		panic("causant: a handle is being used and changed at once")
	}
	h.users++
	h.changed = changes
	return true
}

func (h *handle[P]) leave() { h.update(func() { h.users, h.changed = h.users-1, false }) }

// borrow lends the pointer until the call ends. For nil it is NULL, which C may refuse.
func borrow[T owner[P], P comparable](c *call, o *T, changes bool) (raw P) {
	if o == nil {
		return raw
	}
	h := handleOf(o)
	if !h.enter(changes) {
		refuse("the %T is closed", o)
	}
	c.later(h.leave)
	return h.raw
}

func read[T owner[P], P comparable](c *call, o *T) P { return borrow(c, o, false) }

func change[T owner[P], P comparable](c *call, o *T) P { return borrow(c, o, true) }

// peek runs C functions that cannot fail. A closed handle is NULL, for which they give nothing.
func peek[T owner[P], P comparable, V any](o *T, get func(P) V) V {
	var raw P
	if h := handleOf(o); h.enter(false) {
		defer h.leave()
		raw = h.raw
	}
	return get(raw)
}
