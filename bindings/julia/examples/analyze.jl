# Ranks a table's dependences and learns its causal graph: julia analyze.jl TABLE ["key=value ..."]
using Causant

table = Causant.read_csv(ARGS[1])
analysis = Causant.analyze(table; options=get(ARGS, 2, nothing))
for warning in Causant.warnings(analysis)
    println("warning: ", warning)
end

(; x, y, effect) = analysis.dependences
for i in first(eachindex(x), 10)
    println(x[i], " and ", y[i], ": effect ", round(effect[i]; digits=3))
end

for (from, mark, to) in Causant.edges(analysis.graph)
    println(from, ' ', mark, ' ', to)
end
