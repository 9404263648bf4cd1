# Transforms, predictors and classifiers.

fit(::Type{Transform}, x, y=nothing; method=nothing, options...) =
    fitted(Transform, C.causant_transform_fit, table(x), table(y), method, options_of(options))
fit(::Type{Predictor}, x, y=nothing; method=nothing, options...) =
    fitted(Predictor, C.causant_predictor_fit, table(x), table(y), method, options_of(options))

"""
    component_count(transform)

How many components it has.
"""
component_count(transform::Transform) = C.causant_transform_component_count(transform)

"""
    distil(x, y=nothing; privileged, soft_labels, teacher, method, options...)

Fit a [`Predictor`](@ref) of `x` to the labels `y` and to soft labels. Those are the table
`soft_labels`, or the predictions of `teacher`, or of one that is fitted first. A teacher sees the
table `privileged`, or else `x`. Either table may instead be the names of columns of `x`.
"""
function distil(x, y=nothing; privileged=nothing, soft_labels=nothing,
                teacher::Optional{Predictor}=nothing, method=nothing, options...)
    # Each is an argument if it is a table, and the option of that name if it is names.
    is_names(source) = source isa Union{Name,AbstractVector{<:Name}}
    named = filter(is_names, (; privileged, soft_labels))
    unnamed(source) = is_names(source) ? nothing : table(source)
    return fitted(Predictor, C.causant_predictor_distil, table(x), table(y), unnamed(privileged),
                  unnamed(soft_labels), teacher, method, options_of((; named..., options...)))
end

const RELATIONS = (x_causes_y=C.CAUSANT_RELATION_X_CAUSES_Y,
                   y_causes_x=C.CAUSANT_RELATION_Y_CAUSES_X,
                   confounded=C.CAUSANT_RELATION_CONFOUNDED,
                   independent=C.CAUSANT_RELATION_INDEPENDENT)

"""
    fit(Classifier, pairs, relations; method="evidence", options...)
    fit(Classifier; method="evidence", options...)

Train on tables of two columns, or on synthetic ones. Each relation is `:x_causes_y`,
`:y_causes_x`, `:confounded` or `:independent`.
"""
function fit(::Type{Classifier}, pairs=(), relations=(); method=nothing, options...)
    length(pairs) == length(relations) || throw(DimensionMismatch(
        "there are $(length(relations)) relations for $(length(pairs)) pairs"))
    codes = Int32[code_of(RELATIONS, relation, "a relation") for relation in relations]
    return fitted(Classifier, C.causant_classifier_train, tables(pairs), codes, length(codes),
                  method, options_of(options))
end

"""
    pretrained(name)

A [`Classifier`](@ref) that is inside the library: "evidence", "rcc", "ncc", "time" or "rcc_graph".
"""
pretrained(name::Name) = make(Classifier, C.causant_classifier_pretrained, name)

"""
    apply(classifier, pairs; options...)

As [`direction_pairs`](@ref), by this classifier.
"""
apply(classifier::Classifier, pairs; options...) = result_of(
    C.causant_classifier_apply, classifier, tables(pairs), length(pairs), options_of(options))

"""
    features(classifier, pair; options...)

The numbers on which it decides a pair. The result's matrix `features` has a row for the pair and
one for its mirror image.
"""
features(classifier::Classifier, pair; options...) =
    result_of(C.causant_classifier_features, classifier, table(pair), options_of(options))
