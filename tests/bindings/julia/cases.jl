# Runs the shared cases (../README.md).
module SharedCases

using Causant, Test
using Causant: Data, Graph

Base.Experimental.@compiler_options compile=min infer=false

const SAVE_TO = get(mktempdir, ENV, "CAUSANT_SAVE_TO")
const LOAD_FROM = get(ENV, "CAUSANT_LOAD_FROM", SAVE_TO)
const HELD = Dict{String,Any}("-" => nothing)

numbers(words) = parse.(Float64, words)
or_nothing(word) = word == "-" ? nothing : word
near(found, wanted) =
    length(found) == length(wanted) && all(abs.(found .- wanted) .<= 1e-9 .* abs.(wanted) .+ 1e-12)
by_rows(cells) = vec(permutedims(cells))

function option(word)
    word == "cancelled" && return :cancel => Causant.cancel!(Causant.Cancel())
    key, value = split(word, '='; limit=2)
    return Symbol(key) => startswith(value, '@') ? HELD[value[2:end]] : value
end

# What a verb makes from the words after the name, or `nothing` if it is no such verb.
function made(verb, words, @nospecialize(options))
    at(i) = HELD[words[i]]
    method = or_nothing(get(words, lastindex(words), "-"))
    verb == "read" && return Causant.read_csv(words[1]; options...)
    verb == "reader" && return Causant.Reader(words[1]; options...)
    verb == "next" && return Causant.next_batch!(at(1), parse(Int, words[2]))
    verb == "select" && return at(1)[:, words[2:end]]
    verb == "values" && return hcat(at(1)[:, words[2]])
    verb in ("measure", "test") &&
        return getglobal(Causant, Symbol(verb))(at(1), at(2); given=at(3), method, options...)
    verb in ("two_sample", "direction", "granger") &&
        return getglobal(Causant, Symbol(verb))(at(1), at(2); method, options...)
    verb == "screen" && return Causant.screen(at(1); method, options...)
    verb == "analyze" && return Causant.analyze(at(1); options...)
    verb == "discover" && return Causant.discover(at(1); method, options...)
    verb == "result_graph" && return at(1)[words[2]]::Graph
    verb == "graph" && return Graph(collect(Iterators.partition(words, 3)))
    verb == "compare" && return Causant.compare(at(1), at(2))
    verb == "knowledge" && return Causant.Knowledge()
    verb == "kernel" && return Causant.Kernel(words[1]; options...)
    verb == "gram" && return Causant.gram(at(1), at(2), at(3); options...)
    verb == "density" && return Causant.Density(method; options...)
    verb == "sem" && return parse(Causant.Sem, words[1])
    verb == "classifier" && return Causant.pretrained(words[1])
    verb == "fit" && words[1] == "sketch" && return Causant.Sketch(at(2); options...)
    verb == "fit" && return Causant.fit(getglobal(Causant, Symbol(titlecase(words[1]))),
                                        filter(!isnothing, [at(2), at(3)])...; method, options...)
    verb == "apply" && return Causant.apply(at(1), at(2); operation=method, options...)
    verb in ("sample", "simulate") && return Causant.sample(at(1), parse(Int, words[2]); options...)
    verb == "classify" && return Causant.apply(at(1), [at(2)]; options...)
    verb == "sketch_measure" &&
        return Causant.measure(at(1), words[2], words[3]; method, options...)
    verb == "describe" && return Causant.describe(at(1))
    verb == "load" && return Causant.load(joinpath(LOAD_FROM, words[1]))
    verb == "from_bytes" && return Causant.from_bytes(Causant.to_bytes(at(1)))
    return nothing
end

# Whether a check holds, or a change was made.
function holds(verb, @nospecialize(it), words, @nospecialize(options))
    value() = foldl((outer, key) -> outer[Symbol(key)], split(words[1], '/'); init=it)
    rest = words[2:end]
    verb == "numbers" && return Causant.add_column!(it, words[1], numbers(rest)) === it
    verb == "texts" && return Causant.add_column!(it, words[1], rest) === it
    verb == "forbid" && return Causant.forbid!(it, words...) === it
    verb == "add" && return Causant.add!(it, HELD[words[1]]; options...) === it
    verb == "merge" && return merge!(it, HELD[words[1]]) === it
    verb == "feed" && return Causant.feed!(it, numbers(words)) isa Bool
    verb == "save" && return isnothing(Causant.save(joinpath(SAVE_TO, words[1]), it))
    verb == "real" && return near([value()::Real], numbers(rest))
    verb == "integer" && return [value()::Int64] == numbers(rest)
    verb == "text" && return [value()] == rest
    verb == "reals" && return near(by_rows(value()::Array{Float64}), numbers(rest))
    verb == "integers" && return by_rows(value()::Array{Int64}) == numbers(rest)
    verb == "words" && return by_rows(value()) == rest
    verb == "matrix" && return near([size(it)...; by_rows(it)], numbers(words))
    verb == "edges" && return [word for edge in Causant.edges(it) for word in edge] == words
    verb == "warns" && return any(contains(words[1]), Causant.warnings(it))
    verb == "json" && return contains(Causant.to_json(it), words[1])
    error("the verb $verb is unknown")
end

function passes(words::Vector{String})
    if words[1] == "fails"
        try
            passes(words[4:end])
        catch failure
            failure isa CausantError || rethrow()
            return failure.status == Symbol(words[2]) && contains(failure.message, words[3])
        end
        return false
    end
    with = something(findfirst(==("with"), words), length(words) + 1)
    verb, name, rest = words[1], words[2], words[3:with-1]
    options = Pair{Symbol,Any}[option(word) for word in words[with+1:end]]
    verb in ("numbers", "texts") && get!(Data, HELD, name)
    object = made(verb, rest, options)
    isnothing(object) && return holds(verb, HELD[name], rest, options)
    HELD[name] = object
    return true
end

cd(dirname(@__DIR__)) do
    for line in eachline("cases.txt")
        isempty(line) || startswith(line, '#') || @testset let line = line
            @test passes(String.(split(line)))
        end
    end
end

end
