// Analyze ranks a table's dependences and learns its causal graph:
//
//	analyze TABLE [KEY=VALUE...]
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"
	"strings"

	"causant"
)

func must[V any](value V, err error) V {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 {
		log.Fatal("usage: analyze TABLE [KEY=VALUE...]")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()

	table := must(causant.ReadData(ctx, os.Args[1]))
	defer table.Close()
	analysis := must(causant.Analyze(ctx, table, causant.WithText(strings.Join(os.Args[2:], " "))))
	defer analysis.Close()
	for _, warning := range append(must(table.Describe()).Warnings(), analysis.Warnings()...) {
		fmt.Println("warning:", warning)
	}

	pairs := must(analysis.Inner("dependences"))
	x, y, effect := must(pairs.Texts("x")), must(pairs.Texts("y")), must(pairs.Reals("effect"))
	for i := range min(len(x), 10) {
		fmt.Printf("%s and %s: effect %.3f\n", x[i], y[i], effect[i])
	}

	for _, edge := range must(must(analysis.Graph("graph")).Edges()) {
		fmt.Println(edge)
	}
}
