"""
Measures and tests of dependence, copulas and causal discovery. Start with [`analyze`](@ref).

Wherever a call takes a table, it takes anything that [`Data`](@ref) does. Its other keywords are
the library's options, which [`methods`](@ref) lists. It throws [`CausantError`](@ref).
"""
module Causant

using LinearAlgebra: Adjoint, Transpose

export CausantError

public Cancel, Classifier, Data, Density, Graph, Kernel, Knowledge, Monitor, Predictor, Reader,
    Result, Sem, Sketch, Transform
public adapt, add!, add_column!, add_labels!, add_tier!, adjustment, alarm_count, analyze, apply,
    apply!, bootstrap, build_info, cancel!, changes, check, compare, component_count,
    condition, convert_graph, counterfactual, declare, describe, direction, direction_pairs,
    direction_table, direction_time, discover, distil, edge, edges, effect, embedding, features,
    features!, feed!, feed_data!, fit, forbid!, from_bytes, from_vinecopulib, generate_pair, gram,
    gram!, granger, intervene, interval, joint, kind, labels, line, load, mean_features, measure,
    methods, moments, next_batch!, nodes, outputs, pretrained, read_csv, require!, reset!,
    row_count, sample, sample!, save, scenario, score, screen, select, separated, series_test,
    skipped_count, test, to_bytes, to_json, to_text, to_vinecopulib, two_sample, version, warnings,
    witness

libcausant::String = "libcausant.so.1"

function __init__()
    global libcausant = get(ENV, "CAUSANT_LIBRARY", libcausant)
    try
        Libc.Libdl.dlopen(libcausant)
    catch failure
        error(sprint(showerror, failure), "\nInstall Causant, or set CAUSANT_LIBRARY to its path.")
    end
end

include("LibCausant.jl")
const C = LibCausant

include("handles.jl")
include("callbacks.jl")
include("arrays.jl")
include("result.jl")
include("options.jl")
include("data.jl")
include("reader.jl")
include("dependence.jl")
include("causal.jl")
include("graph.jl")
include("knowledge.jl")
include("kernel.jl")
include("models.jl")
include("density.jl")
include("learning.jl")
include("sem.jl")
include("sketch.jl")
include("monitor.jl")
include("show.jl")

end
