# Measures and tests on tables.

"""
    analyze(table; options...)

The main job: check a table, rank its dependences and learn its causal graph. The result has the
tables `columns`, `dependences`, `edges` and `findings`, and the `graph`. Read its
[`warnings`](@ref) first.
"""
analyze(data; options...) = result_of(C.causant_data_analyze, table(data), options_of(options))

relate(f, x, y, given, method, options) =
    result_of(f, table(x), table(y), table(given), method, options_of(options))

"""
    measure(x, y; given, method, options...)

How much `x` and `y` depend on each other, as the result's `value`. Each may have many columns.
"""
measure(x, y; given=nothing, method=nothing, options...) =
    relate(C.causant_dependence_measure, x, y, given, method, options)

"""
    test(x, y; given, method, options...)

Test whether `x` and `y` are independent, given `given` if that is set: `statistic`, `p_value`,
`log_p_value` and `n`.
"""
test(x, y; given=nothing, method=nothing, options...) =
    relate(C.causant_dependence_test, x, y, given, method, options)

"""
    interval(x, y; given, method, options...)

As [`measure`](@ref), with a bootstrap interval: `value`, `lower`, `upper` and `standard_error`.
"""
interval(x, y; given=nothing, method=nothing, options...) =
    relate(C.causant_dependence_interval, x, y, given, method, options)

"""
    screen(table; method, target, options...)

Test all pairs of columns, or each against `target`: the matrices or vectors `value`, `effect`,
`p_value` and `q_value`, and the ranked table `pairs`.
"""
screen(data; method=nothing, options...) =
    result_of(C.causant_dependence_screen, table(data), method, options_of(options))

"""
    select(table; target, method, options...)

Choose the columns that the column `target` depends on: `selected`, and the table `steps`.
"""
select(data; method=nothing, options...) =
    result_of(C.causant_dependence_select, table(data), method, options_of(options))

"""
    joint(variables...; method, options...)

Test whether all the variables, or all the columns of a single one, are independent.
"""
joint(variables...; method=nothing, options...) = result_of(
    C.causant_dependence_joint, tables(variables), length(variables), method, options_of(options))

"""
    two_sample(samples...; method, options...)

Test whether two or more samples, or the groups of one table's column `by`, have one distribution.
"""
two_sample(samples...; method=nothing, options...) = result_of(
    C.causant_samples_test, tables(samples), length(samples), method, options_of(options))

"""
    witness(samples...; at, method, options...)

Where two samples differ. The result's `witness` has a value for each row of `at`, or else of the
samples, which is positive where the first is denser.
"""
witness(samples...; at=nothing, method=nothing, options...) =
    result_of(C.causant_samples_witness, tables(samples), length(samples), table(at), method,
              options_of(options))

"""
    granger(cause, effect; given, index, method, lags, options...)

Test whether the past of `cause` bears on `effect`. Rows follow each other in time, unless the
options `time` and `group` name columns of the table `index`.
"""
granger(cause, effect; given=nothing, index=nothing, method=nothing, options...) =
    result_of(C.causant_series_granger, table(cause), table(effect), table(given), table(index),
              method, options_of(options))

"""
    series_test(x, y; index, method, lags, options...)

Test whether two series are independent at every lag: `p_value`, the strongest `lag`, and the table
`by_lag`. For `index`, see [`granger`](@ref).
"""
series_test(x, y; index=nothing, method=nothing, options...) =
    relate(C.causant_series_test, x, y, index, method, options)
