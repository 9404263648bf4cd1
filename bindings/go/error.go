package causant

// #include <causant/causant.h>
import "C"

import "fmt"

// A Status says why a call failed. Test for one with [errors.Is].
type Status int32

const (
	// ErrInvalidArgument is an unknown method, option or column, or a closed handle.
	ErrInvalidArgument Status = C.CAUSANT_INVALID_ARGUMENT
	// ErrBadData is data that the method cannot use.
	ErrBadData Status = C.CAUSANT_BAD_DATA
	// ErrOutOfMemory is an allocation that failed.
	ErrOutOfMemory Status = C.CAUSANT_OUT_OF_MEMORY
	// ErrMemoryLimit is work that needs more than the option memory_limit.
	ErrMemoryLimit Status = C.CAUSANT_MEMORY_LIMIT
	// ErrCancelled is a call that its context or a callback stopped.
	ErrCancelled Status = C.CAUSANT_CANCELLED
	// ErrIO is a file that could not be read or written.
	ErrIO Status = C.CAUSANT_IO
	// ErrNumerical is a computation that did not converge.
	ErrNumerical Status = C.CAUSANT_NUMERICAL
	// ErrInternal is a bug in the library.
	ErrInternal Status = C.CAUSANT_INTERNAL
)

// Error gives a name such as "bad_data".
func (s Status) Error() string { return C.GoString(C.causant_status_name(C.int32_t(s))) }

// An Error is what every call fails with. It wraps its status and, if it was cancelled, the error
// of the context or the callback.
type Error struct {
	Status Status
	// Message names the argument, row or column at fault.
	Message string
	cause   error
}

func (e *Error) Error() string { return e.Message }

// Unwrap serves [errors.Is] and [errors.As].
func (e *Error) Unwrap() []error {
	if e.cause == nil {
		return []error{e.Status}
	}
	return []error{e.Status, e.cause}
}

func invalid(format string, arguments ...any) *Error {
	return &Error{Status: ErrInvalidArgument, Message: fmt.Sprintf(format, arguments...)}
}

func cancelled(cause error) *Error {
	return &Error{ErrCancelled, "the call was cancelled: " + cause.Error(), cause}
}

// takeError frees raw.
func takeError(raw *C.causant_error) *Error {
	defer C.causant_error_free(raw)
	return &Error{
		Status:  Status(C.causant_error_status(raw)),
		Message: C.GoString(C.causant_error_message(raw)),
	}
}
