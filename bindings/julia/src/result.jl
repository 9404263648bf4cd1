# Results, read key by key as they are asked for.

"""
Named values: `result.p_value` or `result[:p_value]`. It has `keys`, `haskey`, `get`, `pairs`,
[`warnings`](@ref) and [`to_json`](@ref). A table is a `NamedTuple` of vectors, which `DataFrame`
takes; a flag is 0 or 1.
"""
@handle Result Handle{C.causant_result} C.causant_result_free

result_of(@nospecialize(f), @nospecialize(arguments...)) = make(Result, f, arguments...)

Base.keys(result::Result) =
    Symbol.(lent_list(C.causant_result_key, C.causant_result_key_count(result), result))
Base.haskey(result::Result, key::Name) = Symbol(key) in keys(result)
Base.get(result::Result, key::Name, default) = haskey(result, key) ? result[key] : default
Base.pairs(result::Result) = Pair{Symbol,Any}[key => result[key] for key in keys(result)]
Base.propertynames(result::Result) = keys(result)
Base.getproperty(result::Result, key::Symbol) = result[key]
Base.copy(result::Result) = share(result)

function Base.getindex(result::Result, key::Name)
    type = value_of(Int32, C.causant_result_type, result, key)
    return GC.@preserve result VALUE_READERS[type](result, String(key))
end

# The library's matrices go row by row.
function shaped(cell, result::Result, key::String)
    rows, columns = Ref{Int64}(), Ref{Int64}()
    call(C.causant_result_shape, result, key, rows, columns)
    columns[] == 0 && return [cell(i) for i in 0:rows[]-1]
    return [cell(i * columns[] + j) for i in 0:rows[]-1, j in 0:columns[]-1]
end

function read_numbers(::Type{T}, point_to, result::Result, key::String) where {T}
    cells = Ref{Ptr{T}}()
    call(point_to, result, key, cells, nothing)
    return shaped(i -> unsafe_load(cells[], i + 1), result, key)
end

read_text(f, arguments...) = unsafe_string(value_of(Cstring, f, arguments...))

function read_table(result::Result, key::String)
    columns = result_of(C.causant_result_inner, result, key)
    table = NamedTuple{Tuple(keys(columns))}(Tuple(last.(pairs(columns))))
    close(columns)
    return table
end

const VALUE_READERS = Dict{Int32,Function}(
    C.CAUSANT_TYPE_INTEGER => (at...) -> value_of(Int64, C.causant_result_integer, at...),
    C.CAUSANT_TYPE_REAL => (at...) -> value_of(Float64, C.causant_result_real, at...),
    C.CAUSANT_TYPE_TEXT => (at...) -> read_text(C.causant_result_text, at...),
    C.CAUSANT_TYPE_INTEGERS => (at...) -> read_numbers(Int64, C.causant_result_integers, at...),
    C.CAUSANT_TYPE_REALS => (at...) -> read_numbers(Float64, C.causant_result_reals, at...),
    C.CAUSANT_TYPE_TEXTS =>
        (at...) -> shaped(i -> read_text(C.causant_result_text_at, at..., i), at...),
    C.CAUSANT_TYPE_RESULT => (at...) -> result_of(C.causant_result_inner, at...),
    C.CAUSANT_TYPE_RECORDS => read_table,
    C.CAUSANT_TYPE_HANDLE => (at...) -> make(Graph, C.causant_result_graph, at...),
)

"""
    warnings(result)

What may make the result mislead, as sentences.
"""
warnings(result::Result) =
    lent_list(C.causant_result_warning, C.causant_result_warning_count(result), result)

function log_warnings(result::Result)
    foreach(warning -> @warn(warning), warnings(result))
    close(result)
end

# For what was read, fitted or learnt, whose warnings are otherwise only in its description.
warned(handle::Handle) = (log_warnings(describe(handle)); handle)

"""
    to_json(result)

The result as JSON, in which NaN and the infinities are `null`.
"""
to_json(result::Result) = text_of(C.causant_result_to_json, result)

"""
    describe(object)

A [`Result`](@ref) about a table, a kernel, a graph, knowledge or a model, with the warnings of its
reading, search or fit.
"""
function describe end

"""
    version()

The version of the C library.
"""
version() = VersionNumber(unsafe_string(C.causant_library_version()))

"""
    build_info()

The C library's `version`, `blas` and `instruction_set`.
"""
build_info() = result_of(C.causant_library_describe)

"""
    methods()

The tables `methods`, `families` and `options`: every method, and each option with its default and
meaning.
"""
methods() = result_of(C.causant_library_methods)
