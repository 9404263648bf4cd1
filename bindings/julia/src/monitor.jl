# The drift monitor.

fit(::Type{Monitor}, reference; method=nothing, options...) =
    fitted(Monitor, C.causant_monitor_fit, table(reference), method, options_of(options))

row_count(monitor::Monitor) = C.causant_monitor_row_count(monitor)
column_count(monitor::Monitor) = C.causant_monitor_column_count(monitor)
Base.names(monitor::Monitor) =
    lent_list(C.causant_monitor_column_name, column_count(monitor), monitor)
labels(monitor::Monitor, column) =
    labels_of(C.causant_monitor_label, C.causant_monitor_label_count, monitor, column)

"""
    feed!(monitor, row)

Feed a vector with a number for each of `names(monitor)`, and tell whether it raises an alarm. A row
with NaN or `missing` is skipped. For labels, see [`labels`](@ref).
"""
function feed!(monitor::Monitor, row::AbstractVector)
    cells = eltype(row) == Float64 && is_strided(row) ? row : Float64[as_real(cell) for cell in row]
    # Not through `call`, whose dynamic dispatch would cost as much as the row.
    alarm, error = Ref{Int32}(), Ref{Ptr{C.causant_error}}()
    status = C.causant_monitor_feed(monitor, cells, length(cells), stride(cells, 1), alarm, error)
    status == C.CAUSANT_OK || throw_failure(error[])
    return alarm[] != 0
end

"""
    feed_data!(monitor, table; options...)

Feed all rows of a table, or on failure none. The result has `alarms`, `scores` and the table
`changes`; its rows count from 0, from the first that the monitor was ever fed.
"""
feed_data!(monitor::Monitor, data; options...) =
    result_of(C.causant_monitor_feed_data, monitor, table(data), options_of(options))

"""
    reset!(monitor)

Forget the evidence of the recent rows, as an alarm does.
"""
reset!(monitor::Monitor) = (C.causant_monitor_reset(monitor); monitor)

"""
    score(monitor)

The highest score of the last row that was not skipped; above 1 is an alarm.
"""
score(monitor::Monitor) = C.causant_monitor_score(monitor)

"""
    skipped_count(monitor)

How many rows were skipped for a missing cell.
"""
skipped_count(monitor::Monitor) = C.causant_monitor_skipped_count(monitor)

"""
    alarm_count(monitor)

How many rows raised an alarm.
"""
alarm_count(monitor::Monitor) = C.causant_monitor_alarm_count(monitor)

"""
    changes(monitor)

What the last alarm named: a vector of `(x, y, score)`, where `y` is `nothing` unless it is a pair.
"""
function changes(monitor::Monitor)
    columns, x, y, score = names(monitor), Ref{Int64}(), Ref{Int64}(), Ref{Float64}()
    return map(1:C.causant_monitor_change_count(monitor)) do change
        call(C.causant_monitor_change, monitor, change - 1, x, y, score)
        (x=columns[x[] + 1], y=get(columns, y[] + 1, nothing), score=score[])
    end
end
