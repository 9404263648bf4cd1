# Copulas, vines and other densities.

Density(method::Optional{Name}=nothing; options...) =
    make(Density, C.causant_density_create, method, options_of(options))
fit(::Type{Density}, data; method=nothing, options...) =
    fitted(Density, C.causant_density_fit, table(data), method, options_of(options))

column_count(density::Density) = C.causant_density_column_count(density)
Base.names(density::Density) =
    lent_list(C.causant_density_column_name, column_count(density), density)
labels(density::Density, column) =
    labels_of(C.causant_density_label, C.causant_density_label_count, density, column)

"""
    sample(density, rows; seed, given, given_quantiles, options...)

A matrix of draws, whose columns are `names(density)`. Warnings are logged.
"""
sample(density::Density, rows::Integer; options...) =
    filled(out -> sample!(out, density; options...), rows, column_count(density))

"""
    sample!(out, density; options...)

As [`sample`](@ref), into a strided array. It gives a [`Result`](@ref) with `exact`,
`effective_sample_size` and the warnings.
"""
sample!(out::AbstractVecOrMat{Float64}, density::Density; options...) =
    result_of(C.causant_density_sample, density, size(out, 1), options_of(options), out,
              output_steps(out, size(out, 1), column_count(density))...)

"""
    scenario(density; given, given_quantiles, options...)

The `probability` of the given intervals, and under them a weighted sum's `mean`, `quantile` and
`expected_shortfall`.
"""
scenario(density::Density; options...) =
    result_of(C.causant_density_scenario, density, options_of(options))

"""
    test(copula::Density, table; options...)

Test whether the rows come from a pair copula's family.
"""
test(density::Density, data; options...) =
    result_of(C.causant_density_test, density, table(data), options_of(options))

"""
    adapt(vine, source, target; options...)

Refit the parts that differ between the table `source`, which the vine was fitted to, and `target`.
"""
adapt(density::Density, source, target; options...) = fitted(
    Density, C.causant_density_adapt, density, table(source), table(target), options_of(options))

"""
    condition(density; given, keep)

Of a normal distribution or a mixture: that of the other columns, at values such as `given=:x => 1`.
"""
condition(density::Density; options...) =
    make(Density, C.causant_density_condition, density, options_of(options))

"""
    edge(vine, row)

The pair copula in this row of `describe(vine).edges`.
"""
edge(density::Density, row::Integer) = make(Density, C.causant_density_edge, density, row - 1)

"""
    from_vinecopulib(json)

The [`Density`](@ref) in the JSON of a vinecopulib vine or pair copula.
"""
from_vinecopulib(json::AbstractString) =
    make(Density, C.causant_density_from_vinecopulib, sized(json)...)

"""
    to_vinecopulib(density)

Its copula as vinecopulib's JSON, which holds neither margins nor names.
"""
to_vinecopulib(density::Density) = text_of(C.causant_density_to_vinecopulib, density)
