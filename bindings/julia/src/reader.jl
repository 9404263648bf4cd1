# Tables from files.

"""
    read_csv(path; options...)

Read a file of separated values as a [`Data`](@ref), and log what the reader had to assume. The
options are `separator`, `decimal`, `header`, `skip`, `date_order` and those of [`declare`](@ref).
"""
read_csv(path::AbstractString; options...) =
    warned(make(Data, C.causant_data_read, path, options_of(options)))

"""
    Reader(path; options...)
    Reader(f, path; options...)

An open file, with the options of [`read_csv`](@ref). `Iterators.partition(reader, rows)` gives its
batches. The second form closes it after `f(reader)`.
"""
@handle Reader Handle{C.causant_reader} C.causant_reader_free

Reader(path::AbstractString; options...) =
    make(Reader, C.causant_reader_open, path, options_of(options))

function Reader(f, path::AbstractString; options...)
    reader = Reader(path; options...)
    try
        return f(reader)
    finally
        close(reader)
    end
end

"""
    next_batch!(reader, rows=0)

A table of the next `rows` rows, or with 0 of all that remain; `nothing` at the end. The
warnings of its [`describe`](@ref) say what the reader has assumed so far.
"""
function next_batch!(reader::Reader, rows::Integer=0)
    batch = make(Data, C.causant_reader_next, reader, rows)
    return isopen(batch) ? batch : nothing
end

Iterators.partition(reader::Reader, rows::Integer) =
    Iterators.takewhile(!isnothing, (next_batch!(reader, rows) for _ in Iterators.countfrom()))
