# Keyword arguments as the library's options.

@handle Options Handle{C.causant_options} C.causant_options_free

"""
    Cancel()

A token for the keyword `cancel`. See [`cancel!`](@ref) and [`reset!`](@ref).
"""
@handle Cancel Handle{C.causant_cancel} C.causant_cancel_free

Cancel() = make(Cancel, C.causant_cancel_create)

"""
    cancel!(token)

From any thread, make the calls that hold the token throw a `CausantError` of status `:cancelled`.
"""
cancel!(token::Cancel) = (C.causant_cancel_set(token); token)

"""
    reset!(token)

Clear a [`Cancel`](@ref), so that it can serve again.
"""
reset!(token::Cancel) = (C.causant_cancel_reset(token); token)

function options_of(@nospecialize(keywords))
    options = make(Options, C.causant_options_create)
    # Ctrl-C can only stop a call from inside a callback.
    set_progress!(options, Returns(true))
    set_all!(options, "", keywords)
    return temporary(options)
end

function set_all!(options::Options, prefix::String, @nospecialize(keywords))
    for key in Symbol[keys(keywords)...]
        value = keywords[key]
        if isnothing(value)
            continue
        elseif key == :progress
            set_progress!(options, value)
        elseif key == :options
            call(C.causant_options_parse, options, value)
        else
            set!(options, string(prefix, key), value)
        end
    end
end

set_progress!(options::Options, @nospecialize(f)) = hand_over(f) do user, release
    call(C.causant_options_set_progress, options, progress_pointer(), user, release)
end

set!(options, key, value::Integer) = call(C.causant_options_set_integer, options, key, value)
set!(options, key, value::Real) = call(C.causant_options_set_real, options, key, Float64(value))
set!(options, key, value::Bool) = set!(options, key, value ? "yes" : "no")
set!(options, key, value::Union{Name,AbstractChar}) =
    call(C.causant_options_set_text, options, key, string(value))
set!(options, key, value::Union{Tuple,AbstractSet}) = set!(options, key, collect(value))
set!(options, key, value::Pair) = set!(options, key, [value])
set!(options, key, value::AbstractDict) = set!(options, key, collect(value))
set!(options, key, value::AbstractMatrix) = set!(options, key, vec(permutedims(value)))
set!(options, key, values::AbstractVector{<:Integer}) =
    call(C.causant_options_set_integers, options, key, collect(Int64, values), length(values))
set!(options, key, values::AbstractVector{<:Real}) =
    call(C.causant_options_set_reals, options, key, collect(Float64, values), length(values))
set!(options, key, values::AbstractVector) =
    call(C.causant_options_set_texts, options, key, counted(map(item_text, values))...)
set!(_, key, value) = throw(ArgumentError("the option $key cannot be a $(typeof(value))"))

function set!(options, key, token::Cancel)
    key == "cancel" || throw(ArgumentError("a Cancel goes in the keyword cancel, not in $key"))
    call(C.causant_options_set_cancel, options, token)
end

function set!(options, key, inner::NamedTuple)
    endswith(key, "_options") || throw(ArgumentError(
        "the option $key cannot be a NamedTuple; its method's options go in $(key)_options"))
    set_all!(options, chopsuffix(key, "_options") * ".", inner)
end

item_text(item) = string(item)
item_text(::Missing) = ""
# A Float32 must keep its exact value to match the cells that hold it.
item_text(item::AbstractFloat) = string(Float64(item))
item_text((name, value)::Pair) = "$name=$(item_text(value))"
