package causant

// #include <causant/causant.h>
import "C"

import (
	"context"
	"io"
)

// A Reader is an open file or pipe, which gives its table in batches. One goroutine at a time may
// use it.
type Reader struct {
	file *openFile
	// The C reader keeps the token that it was opened with, so each context sets this one.
	cancel *cancelToken
}

type openFile struct{ *handle[*C.causant_reader] }

var makeOpenFile = maker[openFile](func(p *C.causant_reader) { C.causant_reader_free(p) })

// OpenReader opens a file and finds its layout. The path "-" is standard input. The context bears
// on this call alone.
func OpenReader(ctx context.Context, path string, options ...Option) (*Reader, error) {
	cancel, err := newCancelToken()
	if err != nil {
		return nil, err
	}
	file, err := makeOpenFile(func(c *call, out **C.causant_reader) {
		C.causant_reader_open(text(path), c.optionsHolding(c.heed(ctx, cancel), options), out, c.err)
	})
	if err != nil {
		cancel.Close()
		return nil, err
	}
	return &Reader{file, cancel}, nil
}

// Next gives the next mostRows rows, or with 0 all that remain; at the end, [io.EOF]. A cancelled
// call loses nothing.
func (r *Reader) Next(ctx context.Context, mostRows int) (*Data, error) {
	batch, err := makeData(func(c *call, out **C.causant_data) {
		file, _ := r.borrow(ctx, c)
		C.causant_reader_next(file, C.int64_t(mostRows), out, c.err)
	})
	if batch == nil && err == nil {
		return nil, io.EOF
	}
	return batch, err
}

// Close closes the file, once a call that is using it has returned. Its batches stay valid.
func (r *Reader) Close() error {
	if r.file != nil {
		r.file.Close()
		r.cancel.Close()
	}
	return nil
}

func (r *Reader) borrow(ctx context.Context, c *call) (*C.causant_reader, *C.causant_cancel) {
	if r == nil || !handleOf(r.file).enter(true) {
		refuse("the %T is closed", r)
	}
	c.later(r.file.leave)
	return r.file.raw, c.heed(ctx, r.cancel)
}
