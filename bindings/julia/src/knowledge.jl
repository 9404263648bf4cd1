# What is known of a graph beforehand.

"""
    Knowledge()
    read(path, Knowledge)
    parse(Knowledge, text)

Required edges, forbidden edges and tiers, for the keyword `knowledge` of a search. The text is in
Tetrad's format. See [`require!`](@ref), [`forbid!`](@ref) and [`add_tier!`](@ref).
"""
@handle Knowledge Handle{C.causant_knowledge} C.causant_knowledge_free

Knowledge() = make(Knowledge, C.causant_knowledge_create)
Base.read(path::AbstractString, ::Type{Knowledge}) = make(Knowledge, C.causant_knowledge_read, path)
Base.parse(::Type{Knowledge}, text::AbstractString) =
    make(Knowledge, C.causant_knowledge_parse, sized(text)...)
describe(knowledge::Knowledge) = result_of(C.causant_knowledge_describe, knowledge)
set!(options, key, knowledge::Knowledge) =
    call(C.causant_options_set_knowledge, options, key, knowledge)

"""
    require!(knowledge, cause, effect)

Say that `cause` is a direct cause of `effect`.
"""
require!(knowledge::Knowledge, cause::Name, effect::Name) =
    (call(C.causant_knowledge_require, knowledge, cause, effect); knowledge)

"""
    forbid!(knowledge, cause, effect)

Say that `cause` is no direct cause of `effect`. Forbid both directions to forbid the edge.
"""
forbid!(knowledge::Knowledge, cause::Name, effect::Name) =
    (call(C.causant_knowledge_forbid, knowledge, cause, effect); knowledge)

"""
    add_tier!(knowledge, names; sealed=false)

Add a tier, none of whose columns causes one of an earlier tier. A sealed one has no edges inside.
"""
add_tier!(knowledge::Knowledge, names; sealed::Bool=false) =
    (call(C.causant_knowledge_add_tier, knowledge, counted(names)..., sealed); knowledge)
