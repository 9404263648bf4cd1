# Causes, from tables.

"""
    discover(table; method="pc", options...)

Learn a [`Graph`](@ref) of the columns, and log the search's warnings. [`describe`](@ref) gives the
evidence for each edge.
"""
discover(data; method=nothing, options...) =
    warned(make(Graph, C.causant_graph_discover, table(data), method, options_of(options)))

"""
    bootstrap(table; method="pc", resamples, options...)

Run a search on resamples. The table `edges` has the `frequency` of each edge.
"""
bootstrap(data; method=nothing, options...) =
    result_of(C.causant_graph_bootstrap, table(data), method, options_of(options))

"""
    effect(table, x, y; graph, given, method, options...)

The average `effect` of the column named `x` on that named `y`, with `lower` and `upper`. It adjusts
for the columns that `graph` chooses or `given` names.
"""
effect(data, x::Name, y::Name; method=nothing, options...) =
    result_of(C.causant_effect_estimate, table(data), x, y, method, options_of(options))

"""
    direction(x, y; method="auto", options...)

Which causes which: `decision`, `probability`, and a `score` from -1 to 1 that is positive when `x`
causes `y`.
"""
direction(x, y; method=nothing, options...) =
    result_of(C.causant_direction_pair, table(x), table(y), method, options_of(options))

"""
    direction_pairs(pairs; method="auto", options...)

As [`direction`](@ref) on each of a list of tables of two columns: `score`, and the table `pairs`.
"""
direction_pairs(pairs; method=nothing, options...) = result_of(
    C.causant_direction_pairs, tables(pairs), length(pairs), method, options_of(options))

"""
    direction_table(table; method="auto", target, options...)

As [`direction`](@ref) on all pairs of columns. In the matrix `score`, the row is `x`.
"""
direction_table(data; method=nothing, options...) =
    result_of(C.causant_direction_table, table(data), method, options_of(options))

"""
    direction_time(series; method="autoregression", options...)

The arrow of time of one series: its `decision` is "forward", "backward" or "undecided".
"""
direction_time(series; method=nothing, options...) =
    result_of(C.causant_direction_time, table(series), method, options_of(options))

"""
    generate_pair(recipe="wide"; seed, index, rows, relation)

A synthetic table of the columns `x` and `y`.
"""
generate_pair(recipe::Optional{Name}=nothing; options...) =
    make(Data, C.causant_direction_generate, recipe, options_of(options))
