# Tables.

"""
    Data(array; names=nothing, kind=:continuous)
    Data(columns)

A table, from a vector, a matrix with a row for each observation, or named columns: a `NamedTuple`,
a `DataFrame`, a `Dict` or pairs. See [`add_column!`](@ref) for what a column may hold.

The library copies the cells once, so make a `Data` of what several calls use. `data[:, column]` is
a vector, and `data[:, columns]` a table that shares the storage; both take names or positions.
"""
@handle Data Handle{C.causant_data} C.causant_data_free

const KINDS = (continuous=C.CAUSANT_KIND_CONTINUOUS, ordinal=C.CAUSANT_KIND_ORDINAL,
               categorical=C.CAUSANT_KIND_CATEGORICAL)
const APPENDERS = IdDict(Float64 => C.causant_data_append_f64, Float32 => C.causant_data_append_f32,
                         Int32 => C.causant_data_append_i32, Int64 => C.causant_data_append_i64)

kind_code(kind::Symbol) = code_of(KINDS, kind, "kind")

Data() = make(Data, C.causant_data_create)
Data(data::Data) = copy(data)
Data(columns::Pair...) = Data(collect(Pair, columns))
Data(columns::AbstractDict) = Data(sort!(collect(Pair, columns); by=string ∘ first))
Data(columns::AbstractVector{<:Pair}) =
    foldl((data, (name, cells)) -> add_column!(data, string(name), cells), columns; init=Data())

function Data(columns)
    names = propertynames(columns)
    (isempty(names) || columns isa Handle) &&
        throw(ArgumentError("a $(typeof(columns)) is not a table"))
    return Data(Pair[name => getproperty(columns, name) for name in names])
end

function Data(cells::AbstractVecOrMat; names=nothing, kind::Optional{Symbol}=nothing)
    texts, count = counted(names)
    isnothing(names) || count == size(cells, 2) ||
        throw(DimensionMismatch("there are $count names for $(size(cells, 2)) columns"))
    return add_block!(Data(), isnothing(names) ? nothing : texts, cells, kind)
end

# What a call takes for a table.
table(::Nothing) = nothing
table(data::Data) = data
table(source) = temporary(Data(source))
tables(sources) = HandleList{C.causant_data}(Data[table(source) for source in sources])

"""
    add_column!(data, name, cells; kind)

Append a column. Numbers are continuous unless `kind` is `:ordinal` or `:categorical`; strings,
symbols, characters and Booleans are categorical. `missing`, NaN and the infinities are missing
cells. Strided arrays of `Float64`, `Float32`, `Int64` or `Int32` are read in place.
"""
add_column!(data::Data, name::Name, cells; kind::Optional{Symbol}=nothing) =
    cells isa AbstractVector ? add_block!(data, [String(name)], cells, kind) :
    throw(ArgumentError("the column $name is a $(typeof(cells)), not a vector"))

function add_block!(data::Data, names, cells::AbstractVecOrMat, kind)
    if haskey(APPENDERS, eltype(cells)) && is_strided(cells)
        call(APPENDERS[eltype(cells)], data, names, cells, size(cells, 1), size(cells, 2),
             steps(cells)..., kind_code(something(kind, :continuous)))
    else
        for (j, column) in enumerate(eachcol(cells))
            add_converted!(data, isnothing(names) ? nothing : names[j:j], column, kind)
        end
    end
    return data
end

is_number(cell) = cell isa Real && !(cell isa Bool)
is_label(cell) = cell isa Union{Name,AbstractChar,Bool}

function add_converted!(data::Data, names, cells::AbstractVector, kind)
    # As integers where they can be, for the library to refuse those that it would round.
    all(cell -> is_number(cell) && cell isa Integer, cells) &&
        return add_block!(data, names, Int64[cell for cell in cells], kind)
    all(is_number, skipmissing(cells)) &&
        return add_block!(data, names, Float64[as_real(cell) for cell in cells], kind)
    name = isnothing(names) ? nothing : only(names)
    all(is_label, skipmissing(cells)) || throw(ArgumentError(
        "the column $(something(name, size(data, 2))), of $(eltype(cells)), must hold only " *
        "numbers or only labels: strings, symbols, characters or Booleans"))
    kind in (nothing, :categorical) ||
        throw(ArgumentError("labels are categorical; add_labels! gives them an order"))
    texts = String[ismissing(cell) ? "" : string(cell) for cell in cells]
    GC.@preserve texts begin
        pointers = [ismissing(cell) ? Cstring(C_NULL) : Base.unsafe_convert(Cstring, text)
                    for (cell, text) in zip(cells, texts)]
        call(C.causant_data_append_text, data, name, pointers, length(pointers))
    end
end

as_real(::Missing) = NaN
as_real(cell::Real) = Float64(cell)
as_real(cell::Integer) = Float64(cell) == cell ? Float64(cell) :
    throw(ArgumentError("a Float64 cannot hold $cell exactly"))

"""
    add_labels!(data, name, codes, labels; kind=:categorical)

Append the column `labels[codes]`, in which a code may be `missing`. If `kind` is `:ordinal`, the
labels go from lowest to highest.
"""
function add_labels!(data::Data, name::Name, codes::AbstractVector, labels::AbstractVector;
                     kind::Symbol=:categorical)
    foreach(code -> checkbounds(labels, code), skipmissing(codes))
    offsets = Int32[ismissing(code) ? -1 : code - firstindex(labels) for code in codes]
    call(C.causant_data_append_labels, data, name, offsets, length(offsets), 1, counted(labels)...,
         kind_code(kind))
    return data
end

Base.size(data::Data) = (row_count(data), C.causant_data_column_count(data))
Base.size(data::Data, dimension::Integer) = size(data)[dimension]
Base.axes(data::Data, dimension::Integer) = Base.OneTo(size(data, dimension))
Base.lastindex(data::Data, dimension::Integer) = size(data, dimension)
Base.names(data::Data) = lent_list(C.causant_data_column_name, size(data, 2), data)
Base.copy(data::Data) = data[:, axes(data, 2)]
describe(data::Data) = result_of(C.causant_data_describe, data)

"""
    row_count(object)

The rows that a table or a sketch holds, or that a monitor was fed.
"""
row_count(data::Data) = C.causant_data_row_count(data)

# A column's position in C.
offset(data::Data, column::Name) = value_of(Int64, C.causant_data_find, data, column)
offset(object::Handle, column::Name) = @something(findfirst(==(String(column)), names(object)),
    throw(ArgumentError("there is no column called $(repr(column))"))) - 1
offset(object::Handle, column::Integer) =
    column in 1:column_count(object) ? column - 1 : throw(BoundsError(object, column))
column_count(data::Data) = size(data, 2)

function Base.getindex(data::Data, ::Colon, columns::AbstractVector)
    offsets = Int64[offset(data, column) for column in columns]
    return make(Data, C.causant_data_select, data, offsets, length(offsets))
end

function Base.getindex(data::Data, ::Colon, column::Union{Name,Integer})
    values, texts = Vector{Float64}(undef, size(data, 1)), labels(data, column)
    call(C.causant_data_values, data, offset(data, column), values, 1)
    isempty(texts) && return values
    return [isnan(code) ? missing : texts[Int(code) + 1] for code in values]
end

"""
    kind(data, column)

`:continuous`, `:ordinal` or `:categorical`.
"""
kind(data::Data, column) =
    findfirst(==(C.causant_data_column_kind(data, offset(data, column))), KINDS)

"""
    labels(object, column)

The labels of a column of a table, a density or a monitor; none if it holds numbers. Where a label
travels as a number, that is its position here less one.
"""
labels(data::Data, column) =
    labels_of(C.causant_data_label, C.causant_data_label_count, data, column)

function labels_of(label, count, object::Handle, column)
    at = offset(object, column)
    return lent_list(label, count(object, at), object, at)
end

"""
    line(data, row)

The line of its file on which a row begins, or 0 if it has none.
"""
line(data::Data, row::Integer) = C.causant_data_line(data, row - 1)

"""
    declare(table; columns, exclude, categorical, ordinal, na)

The table with some columns left out or of another kind, or with values that mean a missing cell.
"""
declare(data; options...) = make(Data, C.causant_data_declare, table(data), options_of(options))
