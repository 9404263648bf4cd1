package causant

// #include <causant/causant.h>
import "C"

import "context"

type cancelToken struct{ *handle[*C.causant_cancel] }

var makeCancelToken = maker[cancelToken](func(p *C.causant_cancel) { C.causant_cancel_free(p) })

func newCancelToken() (*cancelToken, error) {
	return makeCancelToken(func(c *call, out **C.causant_cancel) {
		C.causant_cancel_create(out, c.err)
	})
}

// heed has ctx set the token until the call ends, and leaves it clear. With no token it makes one,
// if ctx can be done.
func (c *call) heed(ctx context.Context, token *cancelToken) *C.causant_cancel {
	c.ctx = ctx
	if err := ctx.Err(); err != nil {
		panic(refusal{cancelled(err)})
	}
	raw := read(c, token)
	if ctx.Done() == nil {
		return raw
	}
	if raw == nil {
		c.check(C.causant_cancel_create(&raw, c.err))
		c.later(func() { C.causant_cancel_free(raw) })
	}
	set := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		C.causant_cancel_set(raw)
		close(set)
	})
	c.later(func() {
		if !stop() {
			<-set
			C.causant_cancel_reset(raw)
		}
	})
	return raw
}
