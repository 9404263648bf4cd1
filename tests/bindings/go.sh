# The Go module, under the race detector and cgo's full pointer checks.
use_go
(consumer_go_module)
cars=$PWD/build/cars.causant
build/dev/bin/causant fit examples/auto_mpg.csv --columns mpg,weight,acceleration --output "$cars" >/dev/null
cd bindings/go
gofmt -l . | diff /dev/null -
go vet ./...
go test -count 1 -vet off ./...
go run ./examples/vine -rows 100 -deadline 1h "$cars" | grep '^500 served'
