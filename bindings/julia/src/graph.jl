# Causal graphs.

"""
    Graph(edges; nodes, kind)
    read(path, Graph)
    parse(Graph, text)

Named nodes and marked edges. An edge is `"a" => "b"`, or `("a", mark, "b")` with a mark such as
"-->", "---" or "o->". The nodes are `nodes`, and then any others that the edges name. The text may
be in any format of [`to_text`](@ref) but "dot".
"""
@handle Graph Handle{C.causant_graph} C.causant_graph_free

marked((from, to)::Pair) = marked((from, "-->", to))
marked((from, mark, to)) = (string(from), string(mark), string(to))

function Graph(edges::AbstractVector; nodes=nothing, kind::Optional{Name}=nothing)
    triples = map(marked, edges)
    from, marks, to = (String[triple[part] for triple in triples] for part in 1:3)
    names = first(counted(nodes))
    append!(names, setdiff(vec(permutedims([from to])), names))
    offsets(ends) = Int64[position - 1 for position in indexin(ends, names)]
    return make(Graph, C.causant_graph_create, counted(names)..., offsets(from), marks, offsets(to),
                length(marks), kind)
end

Base.read(path::AbstractString, ::Type{Graph}) = make(Graph, C.causant_graph_read, path)
Base.parse(::Type{Graph}, text::AbstractString) = make(Graph, C.causant_graph_parse, sized(text)...)
Base.copy(graph::Graph) = share(graph)
describe(graph::Graph) = result_of(C.causant_graph_describe, graph)
set!(options, key, graph::Graph) = call(C.causant_options_set_graph, options, key, graph)

"""
    nodes(graph)

The names of its nodes.
"""
nodes(graph::Graph) =
    lent_list(C.causant_graph_node_name, C.causant_graph_node_count(graph), graph)

"""
    edges(graph)

A vector of `(from, mark, to)`, sorted by the nodes' names.
"""
function edges(graph::Graph)
    names, from, mark, to = nodes(graph), Ref{Int64}(), Ref{Cstring}(), Ref{Int64}()
    return map(1:C.causant_graph_edge_count(graph)) do edge
        call(C.causant_graph_edge, graph, edge - 1, from, mark, to)
        (from=names[from[] + 1], mark=unsafe_string(mark[]), to=names[to[] + 1])
    end
end

"""
    to_text(graph, format)

The graph as "dot", "json", "graphml", "matrix", "edges" or "tetrad".
"""
to_text(graph::Graph, format::Name) = text_of(C.causant_graph_to_text, graph, format)

"""
    save(path, graph; format)

Write a graph in a format of [`to_text`](@ref); unless it is given, the path's extension decides.
"""
save(path::AbstractString, graph::Graph; format::Optional{Name}=nothing) =
    call(C.causant_graph_write, graph, path, format)

"""
    convert_graph(graph, kind; hidden)

Its equivalence class ("cpdag", "pag"), one member of that ("dag", "mag") or its skeleton
("undirected").
"""
convert_graph(graph::Graph, kind::Name; options...) =
    make(Graph, C.causant_graph_convert, graph, kind, options_of(options))

"""
    separated(graph, x, y; given)

Whether the graph implies that `x` is independent of `y`, given `given`. Each is a name or a list.
"""
separated(graph::Graph, x, y; given=nothing) = 0 != value_of(
    Int32, C.causant_graph_separated, graph, counted(x)..., counted(y)..., counted(given)...)

"""
    compare(graph, truth)

The structural Hamming distance `shd`, `precision`, `recall`, and the table `differences`.
"""
compare(graph::Graph, truth::Graph) = result_of(C.causant_graph_compare, graph, truth)

"""
    check(graph, table; test, options...)

Test the independences that the graph implies: `p_value`, and the tables `independences` and
`failed`.
"""
check(graph::Graph, data; options...) =
    result_of(C.causant_graph_check, graph, table(data), options_of(options))

"""
    adjustment(graph, x, y; given)

The sets to adjust for in estimating the effect of `x` on `y`: `optimal`, `minimal` and `parents`.
With `given`, whether that set is `valid`.
"""
adjustment(graph::Graph, x::Name, y::Name; options...) =
    result_of(C.causant_graph_adjustment, graph, x, y, options_of(options))
