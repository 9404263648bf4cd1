package causant

// #include <causant/causant.h>
import "C"

// Version gives that of the C library, such as "1.2.3".
func Version() string {
	return C.GoString(C.causant_library_version())
}

// BuildInfo gives the keys version, blas and instruction_set.
func BuildInfo() (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_library_describe(out, c.err)
	})
}

// Methods gives the tables families, methods and options.
func Methods() (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_library_methods(out, c.err)
	})
}
