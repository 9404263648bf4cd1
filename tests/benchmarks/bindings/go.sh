source tools/dev/setup.sh
stage </dev/null
GOCACHE=$PWD/build/go go build -C bindings/go -o "$PWD/build/go_timing" ./internal/timing
exec build/go_timing "$1"
