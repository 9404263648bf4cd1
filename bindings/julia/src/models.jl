# What the models have in common: their files, and applying them to rows.

"""
    pretrained(name)
    fit(Classifier, pairs, relations; method, options...)

A classifier that labels whole samples of two variables. See [`apply`](@ref).
"""
@handle Classifier Model{C.causant_classifier} C.causant_classifier_free

"""
    Density(method="pair"; family, parameters, options...)
    fit(Density, table; method="joint", options...)

A distribution of a table's rows: a copula or a vine, with or without margins, or another density.
See [`apply`](@ref), [`sample`](@ref) and [`scenario`](@ref).
"""
@handle Density Model{C.causant_density} C.causant_density_free

"""
    fit(Monitor, reference; false_alarm_time, window, options...)

Raises an alarm when a column or the dependence of a pair drifts. See [`feed!`](@ref).
"""
@handle Monitor Model{C.causant_monitor} C.causant_monitor_free

"""
    fit(Predictor, x, y=nothing; method="ridge", target, options...)

Predicts numbers or classes from the other columns of a row. See [`apply`](@ref).
"""
@handle Predictor Model{C.causant_predictor} C.causant_predictor_free

"""
    parse(Sem, equations)
    Sem(method; options...)
    fit(Sem, table; graph, method="linear_sem", options...)

A structural equation model, from equations such as "x = normal(0, 1); y = 2 * x", from
`coefficients`, at random, or fitted. See [`sample`](@ref) and [`intervene`](@ref); `Graph(sem)` is
its DAG.
"""
@handle Sem Model{C.causant_sem} C.causant_sem_free

"""
    Sketch(pilot; options...)
    Sketch(reader; plan, options...)

Sums over rows under a fixed plan. The first form plans from a fair sample and holds no rows yet;
the second sketches a whole [`Reader`](@ref). See [`add!`](@ref); it also has `merge!`, `merge`,
`empty` and `copy`, and stands for a table in [`analyze`](@ref), [`screen`](@ref),
[`discover`](@ref), [`two_sample`](@ref) and [`fit`](@ref).
"""
@handle Sketch Model{C.causant_sketch} C.causant_sketch_free

"""
    fit(Transform, x, y=nothing; method="pca", components, options...)

A map from rows to components. See [`apply`](@ref).
"""
@handle Transform Model{C.causant_transform} C.causant_transform_free

@handle Loaded Handle{C.causant_model} C.causant_model_free

const ModelFunctions = NamedTuple{(:describe, :save, :to_bytes, :take),NTuple{4,Function}}
const MODELS = Dict(type => ModelFunctions(functions) for (type, functions) in Pair[
    Classifier => (C.causant_classifier_describe, C.causant_classifier_save,
                   C.causant_classifier_to_bytes, C.causant_model_classifier),
    Density => (C.causant_density_describe, C.causant_density_save, C.causant_density_to_bytes,
                C.causant_model_density),
    Monitor => (C.causant_monitor_describe, C.causant_monitor_save, C.causant_monitor_to_bytes,
                C.causant_model_monitor),
    Predictor => (C.causant_predictor_describe, C.causant_predictor_save,
                  C.causant_predictor_to_bytes, C.causant_model_predictor),
    Sem => (C.causant_sem_describe, C.causant_sem_save, C.causant_sem_to_bytes,
            C.causant_model_sem),
    Sketch => (C.causant_sketch_describe, C.causant_sketch_save, C.causant_sketch_to_bytes,
               C.causant_model_sketch),
    Transform => (C.causant_transform_describe, C.causant_transform_save,
                  C.causant_transform_to_bytes, C.causant_model_transform),
])

describe(model::Model) = result_of(MODELS[typeof(model)].describe, model)
Base.copy(model::Model) = from_bytes(to_bytes(model))

"""
    fit(T, table...; method, options...)

Fit a [`Density`](@ref), [`Transform`](@ref), [`Predictor`](@ref), [`Sem`](@ref), [`Monitor`](@ref)
or [`Classifier`](@ref), and log the warnings of the fit.
"""
function fit end

fitted(type::Type{<:Model}, @nospecialize(f), @nospecialize(arguments...)) =
    warned(make(type, f, arguments...))

"""
    save(path, model)

Write a model file, which [`load`](@ref) reads in any language. A failure leaves an old file whole.
"""
save(path::AbstractString, model::Model) = call(MODELS[typeof(model)].save, model, path)

"""
    to_bytes(model)

The bytes of its model file, for [`from_bytes`](@ref).
"""
to_bytes(model::Model) = Vector{UInt8}(text_of(MODELS[typeof(model)].to_bytes, model))

"""
    load(path)

The model in a file, of whichever type it is.
"""
load(path::AbstractString) = typed(make(Loaded, C.causant_model_load, path))

"""
    from_bytes(bytes)

As [`load`](@ref), from memory.
"""
from_bytes(bytes::AbstractVector{UInt8}) =
    typed(make(Loaded, C.causant_model_from_bytes, convert(Vector{UInt8}, bytes), length(bytes)))

function typed(loaded::Loaded)
    type = getglobal(Causant, Symbol(titlecase(lent(C.causant_model_kind, loaded))))
    return make(type, MODELS[type].take, temporary(loaded))
end

const Applicable = Union{Density,Predictor,Transform}

row_functions(::Density) = (C.causant_density_outputs, C.causant_density_apply)
row_functions(::Predictor) = (C.causant_predictor_outputs, C.causant_predictor_apply)
row_functions(::Transform) = (C.causant_transform_outputs, C.causant_transform_apply)

"""
    outputs(model; operation, options...)

The `names` of the columns that [`apply`](@ref) gives, and for a predictor their `labels`.
"""
outputs(model::Applicable; operation=nothing, options...) =
    result_of(first(row_functions(model)), model, operation, options_of(options))

"""
    apply(model, table; operation, options...)

A matrix with a row of outputs for each row of the table. Warnings are logged.

| model | operations, the default first |
|:--|:--|
| `Density` | "log_density", "cdf", "rosenblatt", "predict" and others |
| `Transform` | "components", "components_y", "inverse", "reconstruct" |
| `Predictor` | "predict", "probabilities", "variance", "latent_variance" |
"""
function apply(model::Applicable, data; options...)
    data, columns = table(data), length(outputs(model; options...).names)
    return filled(out -> apply!(out, model, data; options...), row_count(data), columns)
end

"""
    apply!(out, model, table; operation, options...)

As [`apply`](@ref), into a strided array. It gives a [`Result`](@ref) with the warnings.
"""
function apply!(out::AbstractVecOrMat{Float64}, model::Applicable, data; operation=nothing,
                options...)
    data, columns = table(data), size(out, 2)
    return result_of(last(row_functions(model)), model, data, operation, options_of(options), out,
                     columns, output_steps(out, row_count(data), columns)...)
end
