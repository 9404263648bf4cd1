# How things print.

const SHOWN_ROWS = 10

Base.show(io::IO, handle::Handle) =
    print(io, "Causant.$(nameof(typeof(handle)))(", isopen(handle) ? gist(handle) : "closed", ')')

function Base.show(io::IO, ::MIME"text/plain", handle::Handle)
    show(io, handle)
    isopen(handle) && show_details(IOContext(io, :compact => true, :limit => true), handle)
    return nothing
end

gist(::Handle) = ""
gist(data::Data) = join(size(data), '×')
gist(graph::Graph) = "$(length(nodes(graph))) nodes, $(length(edges(graph))) edges"
gist(kernel::Kernel) = describe(kernel).formula
gist(model::Model) = describe(model).method
gist(sketch::Sketch) = "$(row_count(sketch)) rows"
gist(result::Result) = get(result, :method, "")

show_details(::IO, ::Handle) = nothing
show_details(io::IO, object::Union{Data,Knowledge,Model}) = show_details(io, describe(object))
show_details(io::IO, density::Density) = show_text(io, text_of(C.causant_density_summary, density))
show_details(io::IO, sem::Sem) = show_text(io, text_of(C.causant_sem_summary, sem))
show_details(io::IO, graph::Graph) = foreach(edge -> show_text(io, join(edge, ' ')), edges(graph))

function show_details(io::IO, result::Result)
    foreach(warning -> show_text(io, "warning: $warning"), warnings(result))
    for (key, value) in pairs(result)
        print(io, "\n  ", key, ':')
        show_value(io, value)
    end
end

show_text(io::IO, text::String) = foreach(line -> print(io, "\n  ", line), eachline(IOBuffer(text)))

brief(io::IO, @nospecialize(value)) = value isa String ? value : repr(value; context=io)

show_value(io::IO, @nospecialize(value)) = print(io, ' ', brief(io, value))
show_value(io::IO, inner::Result) =
    foreach(((key, value),) -> print(io, ' ', key, '=', brief(io, value)), pairs(inner))

function show_value(io::IO, @nospecialize(table::NamedTuple))
    columns = Any[table...]
    rows = isempty(columns) ? 0 : length(columns[1])
    rows == 0 && return print(io, " none")
    texts = map(Symbol[keys(table)...], columns) do name, column
        cells = [String(name); String[brief(io, cell) for cell in first(column, SHOWN_ROWS)]]
        rpad.(cells, maximum(textwidth, cells))
    end
    for row in eachindex(texts[1])
        print(io, "\n    ", rstrip(join((column[row] for column in texts), "  ")))
    end
    rows > SHOWN_ROWS && print(io, "\n    and ", rows - SHOWN_ROWS, " more")
end
