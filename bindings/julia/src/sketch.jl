# Sketches of data of any length.

Sketch(pilot; options...) = fitted(Sketch, C.causant_sketch_plan, table(pilot), options_of(options))
Sketch(reader::Reader; plan::Optional{Sketch}=nothing, options...) =
    fitted(Sketch, C.causant_sketch_read, reader, plan, options_of(options))

Base.empty(sketch::Sketch) = make(Sketch, C.causant_sketch_empty, sketch)
Base.copy(sketch::Sketch) = make(Sketch, C.causant_sketch_copy, sketch)
Base.merge(sketch::Sketch, others::Sketch...) = merge!(copy(sketch), others...)
row_count(sketch::Sketch) = C.causant_sketch_row_count(sketch)

function Base.merge!(sketch::Sketch, others::Sketch...)
    foreach(other -> call(C.causant_sketch_merge, sketch, other), others)
    return sketch
end

"""
    add!(sketch, batch; options...)

Add the rows of a table. If that fails, the sketch is as it was.
"""
add!(sketch::Sketch, batch; options...) =
    (call(C.causant_sketch_add, sketch, table(batch), options_of(options)); sketch)

"""
    moments(sketch)

Its sums: `n`, and the features' `means` and centred `products`.
"""
moments(sketch::Sketch) = result_of(C.causant_sketch_moments, sketch)

relate(f, sketch::Sketch, x, y, given, method, options) = result_of(
    f, sketch, counted(x)..., counted(y)..., counted(given)..., method, options_of(options))

"""
    measure(sketch, x, y; given, method, options...)

The same from a sketch, where each variable is the name of a column or a list of them.
"""
measure(sketch::Sketch, x, y; given=nothing, method=nothing, options...) =
    relate(C.causant_sketch_measure, sketch, x, y, given, method, options)

"""
    test(sketch, x, y; given, method, options...)

The same from a sketch, where each variable is the name of a column or a list of them.
"""
test(sketch::Sketch, x, y; given=nothing, method=nothing, options...) =
    relate(C.causant_sketch_test, sketch, x, y, given, method, options)

analyze(sketch::Sketch; options...) =
    result_of(C.causant_sketch_analyze, sketch, options_of(options))
screen(sketch::Sketch; method=nothing, options...) =
    result_of(C.causant_sketch_screen, sketch, method, options_of(options))
two_sample(x::Sketch, y::Sketch; method=nothing, options...) =
    result_of(C.causant_sketch_two_sample, x, y, method, options_of(options))
discover(sketch::Sketch; method=nothing, options...) =
    warned(make(Graph, C.causant_sketch_discover, sketch, method, options_of(options)))
fit(::Type{Transform}, sketch::Sketch; method=nothing, options...) =
    fitted(Transform, C.causant_sketch_transform, sketch, method, options_of(options))
fit(::Type{Predictor}, sketch::Sketch; method=nothing, options...) =
    fitted(Predictor, C.causant_sketch_predictor, sketch, method, options_of(options))
