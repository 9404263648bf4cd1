# Structural equation models.

Sem(method::Optional{Name}=nothing; options...) =
    make(Sem, C.causant_sem_create, method, options_of(options))
Base.parse(::Type{Sem}, equations::AbstractString) = make(Sem, C.causant_sem_parse, equations)
fit(::Type{Sem}, data; method=nothing, options...) =
    fitted(Sem, C.causant_sem_fit, table(data), method, options_of(options))
Graph(sem::Sem) = make(Graph, C.causant_sem_graph, sem)

"""
    intervene(sem, equations)

The model with equations such as "dose = 2" in place of their nodes' own.
"""
intervene(sem::Sem, equations::AbstractString) = make(Sem, C.causant_sem_intervene, sem, equations)

"""
    sample(sem, rows; seed, var"do", first_row)

A [`Data`](@ref) with a column for each node. With one seed, a row has the same noise under every
intervention.
"""
sample(sem::Sem, rows::Integer; options...) =
    make(Data, C.causant_sem_sample, sem, rows, options_of(options))

"""
    counterfactual(sem, table; var"do", targets)

What each row would have been under an intervention such as `var"do"=:dose => 2`.
"""
counterfactual(sem::Sem, data; options...) =
    make(Data, C.causant_sem_counterfactual, sem, table(data), options_of(options))
