package causant

// #include <causant/causant.h>
import "C"

import (
	"context"
	"slices"
)

// A Graph is named nodes and marked edges, with the evidence for them.
type Graph struct{ *handle[*C.causant_graph] }

var makeGraph = maker[Graph](func(p *C.causant_graph) { C.causant_graph_free(p) })

// An Edge is the names of two nodes and the mark between them: "-->" or "---", and with hidden
// causes also "<->", "o->", "o-o" or "--o".
type Edge struct{ From, Mark, To string }

// String gives the form "a --> b".
func (e Edge) String() string { return e.From + " " + e.Mark + " " + e.To }

// NewGraph makes a graph of nodes, and then any others that the edges name. The default kind is the
// narrowest that the marks allow.
func NewGraph(edges []Edge, nodes []string, kind string) (*Graph, error) {
	return makeGraph(func(c *call, out **C.causant_graph) {
		nodes, positions := slices.Clone(nodes), map[string]int64{}
		for i, node := range nodes {
			positions[node] = int64(i)
		}
		position := func(node string) int64 {
			if _, known := positions[node]; !known {
				positions[node], nodes = int64(len(nodes)), append(nodes, node)
			}
			return positions[node]
		}
		var from, to []int64
		var marks []string
		for _, edge := range edges {
			from, to = append(from, position(edge.From)), append(to, position(edge.To))
			marks = append(marks, edge.Mark)
		}
		C.causant_graph_create(c.texts(nodes), size(nodes), first[C.int64_t](from), c.texts(marks),
			first[C.int64_t](to), size(edges), orNull(kind), out, c.err)
	})
}

// ReadGraph reads a file in any format but "dot".
func ReadGraph(path string) (*Graph, error) {
	return makeGraph(func(c *call, out **C.causant_graph) {
		C.causant_graph_read(text(path), out, c.err)
	})
}

// ParseGraph does the same from the file's text.
func ParseGraph(source string) (*Graph, error) {
	return makeGraph(func(c *call, out **C.causant_graph) {
		C.causant_graph_parse(chars(source), C.int64_t(len(source)), out, c.err)
	})
}

// Nodes gives the nodes' names.
func (g *Graph) Nodes() []string {
	return peek(g, func(p *C.causant_graph) []string {
		return goTexts(C.causant_graph_node_count(p), func(i C.int64_t) *C.char {
			return C.causant_graph_node_name(p, i)
		})
	})
}

// Edges gives the edges, sorted by the names of their nodes.
func (g *Graph) Edges() ([]Edge, error) {
	return compute(func(c *call) []Edge {
		graph := read(c, g)
		name := func(node C.int64_t) string { return C.GoString(C.causant_graph_node_name(graph, node)) }
		return list(C.causant_graph_edge_count(graph), func(i C.int64_t) Edge {
			var from, to C.int64_t
			var mark *C.char
			c.check(C.causant_graph_edge(graph, i, &from, &mark, &to, c.err))
			return Edge{name(from), C.GoString(mark), name(to)}
		})
	})
}

// Describe gives its kind, nodes and edges, with its search's evidence and warnings.
func (g *Graph) Describe() (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_graph_describe(read(c, g), out, c.err)
	})
}

// Text gives it as "dot", "json", "graphml", "matrix", "edges" or "tetrad".
func (g *Graph) Text(format string) (string, error) {
	return textOf(func(c *call, out **C.causant_buffer) {
		C.causant_graph_to_text(read(c, g), text(format), out, c.err)
	})
}

// Write writes that text to a file. With an empty format, the path's extension decides.
func (g *Graph) Write(path, format string) error {
	return run(func(c *call) {
		C.causant_graph_write(read(c, g), text(path), orNull(format), c.err)
	})
}

// Convert gives its class ("cpdag", "pag"), a member of that ("dag", "mag") or its skeleton
// ("undirected").
func (g *Graph) Convert(ctx context.Context, kind string, options ...Option) (*Graph, error) {
	return makeGraph(func(c *call, out **C.causant_graph) {
		C.causant_graph_convert(read(c, g), text(kind), c.options(ctx, options), out, c.err)
	})
}

// Separated says whether it implies that x is independent of y, given given.
func (g *Graph) Separated(x, y, given []string) (bool, error) {
	return compute(func(c *call) bool {
		var separated C.int32_t
		C.causant_graph_separated(read(c, g), c.texts(x), size(x), c.texts(y), size(y),
			c.texts(given), size(given), &separated, c.err)
		return separated != 0
	})
}

// Compare compares it with a graph of the same nodes: keys shd, precision, recall and more.
func (g *Graph) Compare(truth *Graph) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_graph_compare(read(c, g), read(c, truth), out, c.err)
	})
}

// Check tests the independences that it implies.
func (g *Graph) Check(ctx context.Context, data *Data, options ...Option) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_graph_check(read(c, g), read(c, data), c.options(ctx, options), out, c.err)
	})
}

// Adjustment gives the sets to adjust for in estimating the effect of x on y.
func (g *Graph) Adjustment(ctx context.Context, x, y string, options ...Option) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_graph_adjustment(read(c, g), text(x), text(y), c.options(ctx, options), out,
			c.err)
	})
}
