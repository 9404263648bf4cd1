# Written by `./dev declarations` from the C headers. Do not edit.

"The C interface, under its own names."
module LibCausant

using ..Causant: libcausant

const CAUSANT_RELATION_X_CAUSES_Y = Int32(0)
const CAUSANT_RELATION_Y_CAUSES_X = Int32(1)
const CAUSANT_RELATION_CONFOUNDED = Int32(2)
const CAUSANT_RELATION_INDEPENDENT = Int32(3)
const CAUSANT_KIND_CONTINUOUS = Int32(0)
const CAUSANT_KIND_ORDINAL = Int32(1)
const CAUSANT_KIND_CATEGORICAL = Int32(2)
const CAUSANT_OK = Int32(0)
const CAUSANT_INVALID_ARGUMENT = Int32(1)
const CAUSANT_BAD_DATA = Int32(2)
const CAUSANT_OUT_OF_MEMORY = Int32(3)
const CAUSANT_MEMORY_LIMIT = Int32(4)
const CAUSANT_CANCELLED = Int32(5)
const CAUSANT_IO = Int32(6)
const CAUSANT_NUMERICAL = Int32(7)
const CAUSANT_INTERNAL = Int32(8)
const CAUSANT_TYPE_INTEGER = Int32(0)
const CAUSANT_TYPE_REAL = Int32(1)
const CAUSANT_TYPE_TEXT = Int32(2)
const CAUSANT_TYPE_INTEGERS = Int32(3)
const CAUSANT_TYPE_REALS = Int32(4)
const CAUSANT_TYPE_TEXTS = Int32(5)
const CAUSANT_TYPE_RESULT = Int32(6)
const CAUSANT_TYPE_RECORDS = Int32(7)
const CAUSANT_TYPE_HANDLE = Int32(8)

abstract type causant_buffer end
abstract type causant_cancel end
abstract type causant_classifier end
abstract type causant_data end
abstract type causant_density end
abstract type causant_error end
abstract type causant_graph end
abstract type causant_kernel end
abstract type causant_knowledge end
abstract type causant_model end
abstract type causant_monitor end
abstract type causant_options end
abstract type causant_predictor end
abstract type causant_reader end
abstract type causant_result end
abstract type causant_sem end
abstract type causant_sketch end
abstract type causant_transform end
const causant_kernel_callback = Ptr{Cvoid}
const causant_progress = Ptr{Cvoid}
const causant_release = Ptr{Cvoid}

causant_data_analyze(data, options, result, error) =
    @ccall gc_safe=true libcausant.causant_data_analyze(data::Ptr{causant_data}, options::Ptr{causant_options}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_arrays_measure(x, x_columns, y, y_columns, given, given_columns, rows, method, options, value, message, message_size) =
    @ccall libcausant.causant_arrays_measure(x::Ptr{Float64}, x_columns::Int64, y::Ptr{Float64}, y_columns::Int64, given::Ptr{Float64}, given_columns::Int64, rows::Int64, method::Cstring, options::Cstring, value::Ptr{Float64}, message::Ptr{UInt8}, message_size::Int64)::Int32
causant_arrays_test(x, x_columns, y, y_columns, given, given_columns, rows, method, options, statistic, p_value, message, message_size) =
    @ccall libcausant.causant_arrays_test(x::Ptr{Float64}, x_columns::Int64, y::Ptr{Float64}, y_columns::Int64, given::Ptr{Float64}, given_columns::Int64, rows::Int64, method::Cstring, options::Cstring, statistic::Ptr{Float64}, p_value::Ptr{Float64}, message::Ptr{UInt8}, message_size::Int64)::Int32
causant_arrays_two_sample(x, x_rows, y, y_rows, columns, method, options, statistic, p_value, message, message_size) =
    @ccall libcausant.causant_arrays_two_sample(x::Ptr{Float64}, x_rows::Int64, y::Ptr{Float64}, y_rows::Int64, columns::Int64, method::Cstring, options::Cstring, statistic::Ptr{Float64}, p_value::Ptr{Float64}, message::Ptr{UInt8}, message_size::Int64)::Int32
causant_arrays_direction(x, y, rows, method, options, score, probability, message, message_size) =
    @ccall libcausant.causant_arrays_direction(x::Ptr{Float64}, y::Ptr{Float64}, rows::Int64, method::Cstring, options::Cstring, score::Ptr{Float64}, probability::Ptr{Float64}, message::Ptr{UInt8}, message_size::Int64)::Int32
causant_buffer_data(buffer) =
    @ccall libcausant.causant_buffer_data(buffer::Ptr{causant_buffer})::Ptr{UInt8}
causant_buffer_size(buffer) =
    @ccall libcausant.causant_buffer_size(buffer::Ptr{causant_buffer})::Int64
causant_buffer_free(buffer) =
    @ccall libcausant.causant_buffer_free(buffer::Ptr{causant_buffer})::Cvoid
causant_cancel_create(cancel, error) =
    @ccall gc_safe=true libcausant.causant_cancel_create(cancel::Ptr{Ptr{causant_cancel}}, error::Ptr{Ptr{causant_error}})::Int32
causant_cancel_set(cancel) =
    @ccall libcausant.causant_cancel_set(cancel::Ptr{causant_cancel})::Cvoid
causant_cancel_reset(cancel) =
    @ccall libcausant.causant_cancel_reset(cancel::Ptr{causant_cancel})::Cvoid
causant_cancel_free(cancel) =
    @ccall libcausant.causant_cancel_free(cancel::Ptr{causant_cancel})::Cvoid
causant_classifier_train(pairs, labels, count, method, options, classifier, error) =
    @ccall gc_safe=true libcausant.causant_classifier_train(pairs::Ptr{Ptr{causant_data}}, labels::Ptr{Int32}, count::Int64, method::Cstring, options::Ptr{causant_options}, classifier::Ptr{Ptr{causant_classifier}}, error::Ptr{Ptr{causant_error}})::Int32
causant_classifier_pretrained(name, classifier, error) =
    @ccall gc_safe=true libcausant.causant_classifier_pretrained(name::Cstring, classifier::Ptr{Ptr{causant_classifier}}, error::Ptr{Ptr{causant_error}})::Int32
causant_classifier_apply(classifier, pairs, count, options, result, error) =
    @ccall gc_safe=true libcausant.causant_classifier_apply(classifier::Ptr{causant_classifier}, pairs::Ptr{Ptr{causant_data}}, count::Int64, options::Ptr{causant_options}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_classifier_features(classifier, pair, options, result, error) =
    @ccall gc_safe=true libcausant.causant_classifier_features(classifier::Ptr{causant_classifier}, pair::Ptr{causant_data}, options::Ptr{causant_options}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_classifier_describe(classifier, result, error) =
    @ccall gc_safe=true libcausant.causant_classifier_describe(classifier::Ptr{causant_classifier}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_classifier_save(classifier, path, error) =
    @ccall gc_safe=true libcausant.causant_classifier_save(classifier::Ptr{causant_classifier}, path::Cstring, error::Ptr{Ptr{causant_error}})::Int32
causant_classifier_to_bytes(classifier, bytes, error) =
    @ccall gc_safe=true libcausant.causant_classifier_to_bytes(classifier::Ptr{causant_classifier}, bytes::Ptr{Ptr{causant_buffer}}, error::Ptr{Ptr{causant_error}})::Int32
causant_model_classifier(model, classifier, error) =
    @ccall gc_safe=true libcausant.causant_model_classifier(model::Ptr{causant_model}, classifier::Ptr{Ptr{causant_classifier}}, error::Ptr{Ptr{causant_error}})::Int32
causant_classifier_free(classifier) =
    @ccall libcausant.causant_classifier_free(classifier::Ptr{causant_classifier})::Cvoid
causant_data_create(data, error) =
    @ccall gc_safe=true libcausant.causant_data_create(data::Ptr{Ptr{causant_data}}, error::Ptr{Ptr{causant_error}})::Int32
causant_data_append_f64(data, names, values, rows, columns, row_stride, column_stride, kind, error) =
    @ccall gc_safe=true libcausant.causant_data_append_f64(data::Ptr{causant_data}, names::Ptr{Cstring}, values::Ptr{Float64}, rows::Int64, columns::Int64, row_stride::Int64, column_stride::Int64, kind::Int32, error::Ptr{Ptr{causant_error}})::Int32
causant_data_append_f32(data, names, values, rows, columns, row_stride, column_stride, kind, error) =
    @ccall gc_safe=true libcausant.causant_data_append_f32(data::Ptr{causant_data}, names::Ptr{Cstring}, values::Ptr{Float32}, rows::Int64, columns::Int64, row_stride::Int64, column_stride::Int64, kind::Int32, error::Ptr{Ptr{causant_error}})::Int32
causant_data_append_i32(data, names, values, rows, columns, row_stride, column_stride, kind, error) =
    @ccall gc_safe=true libcausant.causant_data_append_i32(data::Ptr{causant_data}, names::Ptr{Cstring}, values::Ptr{Int32}, rows::Int64, columns::Int64, row_stride::Int64, column_stride::Int64, kind::Int32, error::Ptr{Ptr{causant_error}})::Int32
causant_data_append_i64(data, names, values, rows, columns, row_stride, column_stride, kind, error) =
    @ccall gc_safe=true libcausant.causant_data_append_i64(data::Ptr{causant_data}, names::Ptr{Cstring}, values::Ptr{Int64}, rows::Int64, columns::Int64, row_stride::Int64, column_stride::Int64, kind::Int32, error::Ptr{Ptr{causant_error}})::Int32
causant_data_append_labels(data, name, codes, rows, stride, labels, label_count, kind, error) =
    @ccall gc_safe=true libcausant.causant_data_append_labels(data::Ptr{causant_data}, name::Cstring, codes::Ptr{Int32}, rows::Int64, stride::Int64, labels::Ptr{Cstring}, label_count::Int64, kind::Int32, error::Ptr{Ptr{causant_error}})::Int32
causant_data_append_text(data, name, cells, rows, error) =
    @ccall gc_safe=true libcausant.causant_data_append_text(data::Ptr{causant_data}, name::Cstring, cells::Ptr{Cstring}, rows::Int64, error::Ptr{Ptr{causant_error}})::Int32
causant_data_select(data, positions, count, selected, error) =
    @ccall gc_safe=true libcausant.causant_data_select(data::Ptr{causant_data}, positions::Ptr{Int64}, count::Int64, selected::Ptr{Ptr{causant_data}}, error::Ptr{Ptr{causant_error}})::Int32
causant_data_declare(data, options, declared, error) =
    @ccall gc_safe=true libcausant.causant_data_declare(data::Ptr{causant_data}, options::Ptr{causant_options}, declared::Ptr{Ptr{causant_data}}, error::Ptr{Ptr{causant_error}})::Int32
causant_data_describe(data, result, error) =
    @ccall gc_safe=true libcausant.causant_data_describe(data::Ptr{causant_data}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_data_row_count(data) =
    @ccall libcausant.causant_data_row_count(data::Ptr{causant_data})::Int64
causant_data_column_count(data) =
    @ccall libcausant.causant_data_column_count(data::Ptr{causant_data})::Int64
causant_data_find(data, name, column, error) =
    @ccall gc_safe=true libcausant.causant_data_find(data::Ptr{causant_data}, name::Cstring, column::Ptr{Int64}, error::Ptr{Ptr{causant_error}})::Int32
causant_data_column_name(data, column) =
    @ccall libcausant.causant_data_column_name(data::Ptr{causant_data}, column::Int64)::Cstring
causant_data_column_kind(data, column) =
    @ccall libcausant.causant_data_column_kind(data::Ptr{causant_data}, column::Int64)::Int32
causant_data_label_count(data, column) =
    @ccall libcausant.causant_data_label_count(data::Ptr{causant_data}, column::Int64)::Int64
causant_data_label(data, column, code) =
    @ccall libcausant.causant_data_label(data::Ptr{causant_data}, column::Int64, code::Int64)::Cstring
causant_data_values(data, column, values, stride, error) =
    @ccall gc_safe=true libcausant.causant_data_values(data::Ptr{causant_data}, column::Int64, values::Ptr{Float64}, stride::Int64, error::Ptr{Ptr{causant_error}})::Int32
causant_data_line(data, row) =
    @ccall libcausant.causant_data_line(data::Ptr{causant_data}, row::Int64)::Int64
causant_data_free(data) =
    @ccall libcausant.causant_data_free(data::Ptr{causant_data})::Cvoid
causant_density_fit(data, method, options, density, error) =
    @ccall gc_safe=true libcausant.causant_density_fit(data::Ptr{causant_data}, method::Cstring, options::Ptr{causant_options}, density::Ptr{Ptr{causant_density}}, error::Ptr{Ptr{causant_error}})::Int32
causant_density_create(method, options, density, error) =
    @ccall gc_safe=true libcausant.causant_density_create(method::Cstring, options::Ptr{causant_options}, density::Ptr{Ptr{causant_density}}, error::Ptr{Ptr{causant_error}})::Int32
causant_density_adapt(density, source, target, options, adapted, error) =
    @ccall gc_safe=true libcausant.causant_density_adapt(density::Ptr{causant_density}, source::Ptr{causant_data}, target::Ptr{causant_data}, options::Ptr{causant_options}, adapted::Ptr{Ptr{causant_density}}, error::Ptr{Ptr{causant_error}})::Int32
causant_density_condition(density, options, conditional, error) =
    @ccall gc_safe=true libcausant.causant_density_condition(density::Ptr{causant_density}, options::Ptr{causant_options}, conditional::Ptr{Ptr{causant_density}}, error::Ptr{Ptr{causant_error}})::Int32
causant_density_edge(density, edge, pair, error) =
    @ccall gc_safe=true libcausant.causant_density_edge(density::Ptr{causant_density}, edge::Int64, pair::Ptr{Ptr{causant_density}}, error::Ptr{Ptr{causant_error}})::Int32
causant_density_column_count(density) =
    @ccall libcausant.causant_density_column_count(density::Ptr{causant_density})::Int64
causant_density_column_name(density, column) =
    @ccall libcausant.causant_density_column_name(density::Ptr{causant_density}, column::Int64)::Cstring
causant_density_label_count(density, column) =
    @ccall libcausant.causant_density_label_count(density::Ptr{causant_density}, column::Int64)::Int64
causant_density_label(density, column, code) =
    @ccall libcausant.causant_density_label(density::Ptr{causant_density}, column::Int64, code::Int64)::Cstring
causant_density_describe(density, result, error) =
    @ccall gc_safe=true libcausant.causant_density_describe(density::Ptr{causant_density}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_density_summary(density, text, error) =
    @ccall gc_safe=true libcausant.causant_density_summary(density::Ptr{causant_density}, text::Ptr{Ptr{causant_buffer}}, error::Ptr{Ptr{causant_error}})::Int32
causant_density_outputs(density, operation, options, result, error) =
    @ccall gc_safe=true libcausant.causant_density_outputs(density::Ptr{causant_density}, operation::Cstring, options::Ptr{causant_options}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_density_apply(density, data, operation, options, values, columns, row_stride, column_stride, result, error) =
    @ccall gc_safe=true libcausant.causant_density_apply(density::Ptr{causant_density}, data::Ptr{causant_data}, operation::Cstring, options::Ptr{causant_options}, values::Ptr{Float64}, columns::Int64, row_stride::Int64, column_stride::Int64, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_density_sample(density, rows, options, values, row_stride, column_stride, result, error) =
    @ccall gc_safe=true libcausant.causant_density_sample(density::Ptr{causant_density}, rows::Int64, options::Ptr{causant_options}, values::Ptr{Float64}, row_stride::Int64, column_stride::Int64, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_density_scenario(density, options, result, error) =
    @ccall gc_safe=true libcausant.causant_density_scenario(density::Ptr{causant_density}, options::Ptr{causant_options}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_density_test(density, data, options, result, error) =
    @ccall gc_safe=true libcausant.causant_density_test(density::Ptr{causant_density}, data::Ptr{causant_data}, options::Ptr{causant_options}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_density_save(density, path, error) =
    @ccall gc_safe=true libcausant.causant_density_save(density::Ptr{causant_density}, path::Cstring, error::Ptr{Ptr{causant_error}})::Int32
causant_density_to_bytes(density, bytes, error) =
    @ccall gc_safe=true libcausant.causant_density_to_bytes(density::Ptr{causant_density}, bytes::Ptr{Ptr{causant_buffer}}, error::Ptr{Ptr{causant_error}})::Int32
causant_density_from_vinecopulib(json, size, density, error) =
    @ccall gc_safe=true libcausant.causant_density_from_vinecopulib(json::Ptr{UInt8}, size::Int64, density::Ptr{Ptr{causant_density}}, error::Ptr{Ptr{causant_error}})::Int32
causant_density_to_vinecopulib(density, json, error) =
    @ccall gc_safe=true libcausant.causant_density_to_vinecopulib(density::Ptr{causant_density}, json::Ptr{Ptr{causant_buffer}}, error::Ptr{Ptr{causant_error}})::Int32
causant_model_density(model, density, error) =
    @ccall gc_safe=true libcausant.causant_model_density(model::Ptr{causant_model}, density::Ptr{Ptr{causant_density}}, error::Ptr{Ptr{causant_error}})::Int32
causant_density_free(density) =
    @ccall libcausant.causant_density_free(density::Ptr{causant_density})::Cvoid
causant_dependence_measure(x, y, given, method, options, result, error) =
    @ccall gc_safe=true libcausant.causant_dependence_measure(x::Ptr{causant_data}, y::Ptr{causant_data}, given::Ptr{causant_data}, method::Cstring, options::Ptr{causant_options}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_dependence_test(x, y, given, method, options, result, error) =
    @ccall gc_safe=true libcausant.causant_dependence_test(x::Ptr{causant_data}, y::Ptr{causant_data}, given::Ptr{causant_data}, method::Cstring, options::Ptr{causant_options}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_dependence_screen(data, method, options, result, error) =
    @ccall gc_safe=true libcausant.causant_dependence_screen(data::Ptr{causant_data}, method::Cstring, options::Ptr{causant_options}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_dependence_interval(x, y, given, method, options, result, error) =
    @ccall gc_safe=true libcausant.causant_dependence_interval(x::Ptr{causant_data}, y::Ptr{causant_data}, given::Ptr{causant_data}, method::Cstring, options::Ptr{causant_options}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_dependence_joint(variables, count, method, options, result, error) =
    @ccall gc_safe=true libcausant.causant_dependence_joint(variables::Ptr{Ptr{causant_data}}, count::Int64, method::Cstring, options::Ptr{causant_options}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_dependence_select(data, method, options, result, error) =
    @ccall gc_safe=true libcausant.causant_dependence_select(data::Ptr{causant_data}, method::Cstring, options::Ptr{causant_options}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_direction_pair(x, y, method, options, result, error) =
    @ccall gc_safe=true libcausant.causant_direction_pair(x::Ptr{causant_data}, y::Ptr{causant_data}, method::Cstring, options::Ptr{causant_options}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_direction_pairs(pairs, count, method, options, result, error) =
    @ccall gc_safe=true libcausant.causant_direction_pairs(pairs::Ptr{Ptr{causant_data}}, count::Int64, method::Cstring, options::Ptr{causant_options}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_direction_table(data, method, options, result, error) =
    @ccall gc_safe=true libcausant.causant_direction_table(data::Ptr{causant_data}, method::Cstring, options::Ptr{causant_options}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_direction_time(series, method, options, result, error) =
    @ccall gc_safe=true libcausant.causant_direction_time(series::Ptr{causant_data}, method::Cstring, options::Ptr{causant_options}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_direction_generate(recipe, options, pair, error) =
    @ccall gc_safe=true libcausant.causant_direction_generate(recipe::Cstring, options::Ptr{causant_options}, pair::Ptr{Ptr{causant_data}}, error::Ptr{Ptr{causant_error}})::Int32
causant_graph_adjustment(graph, x, y, options, result, error) =
    @ccall gc_safe=true libcausant.causant_graph_adjustment(graph::Ptr{causant_graph}, x::Cstring, y::Cstring, options::Ptr{causant_options}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_effect_estimate(data, x, y, method, options, result, error) =
    @ccall gc_safe=true libcausant.causant_effect_estimate(data::Ptr{causant_data}, x::Cstring, y::Cstring, method::Cstring, options::Ptr{causant_options}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_error_status(error) =
    @ccall gc_safe=true libcausant.causant_error_status(error::Ptr{causant_error})::Int32
causant_error_message(error) =
    @ccall gc_safe=true libcausant.causant_error_message(error::Ptr{causant_error})::Cstring
causant_error_free(error) =
    @ccall gc_safe=true libcausant.causant_error_free(error::Ptr{causant_error})::Cvoid
causant_status_name(status) =
    @ccall libcausant.causant_status_name(status::Int32)::Cstring
causant_graph_discover(data, method, options, graph, error) =
    @ccall gc_safe=true libcausant.causant_graph_discover(data::Ptr{causant_data}, method::Cstring, options::Ptr{causant_options}, graph::Ptr{Ptr{causant_graph}}, error::Ptr{Ptr{causant_error}})::Int32
causant_graph_node_count(graph) =
    @ccall libcausant.causant_graph_node_count(graph::Ptr{causant_graph})::Int64
causant_graph_node_name(graph, node) =
    @ccall libcausant.causant_graph_node_name(graph::Ptr{causant_graph}, node::Int64)::Cstring
causant_graph_edge_count(graph) =
    @ccall libcausant.causant_graph_edge_count(graph::Ptr{causant_graph})::Int64
causant_graph_edge(graph, edge, from, mark, to, error) =
    @ccall gc_safe=true libcausant.causant_graph_edge(graph::Ptr{causant_graph}, edge::Int64, from::Ptr{Int64}, mark::Ptr{Cstring}, to::Ptr{Int64}, error::Ptr{Ptr{causant_error}})::Int32
causant_graph_describe(graph, result, error) =
    @ccall gc_safe=true libcausant.causant_graph_describe(graph::Ptr{causant_graph}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_result_graph(result, key, graph, error) =
    @ccall gc_safe=true libcausant.causant_result_graph(result::Ptr{causant_result}, key::Cstring, graph::Ptr{Ptr{causant_graph}}, error::Ptr{Ptr{causant_error}})::Int32
causant_graph_free(graph) =
    @ccall libcausant.causant_graph_free(graph::Ptr{causant_graph})::Cvoid
causant_graph_create(nodes, node_count, from, marks, to, edge_count, kind, graph, error) =
    @ccall gc_safe=true libcausant.causant_graph_create(nodes::Ptr{Cstring}, node_count::Int64, from::Ptr{Int64}, marks::Ptr{Cstring}, to::Ptr{Int64}, edge_count::Int64, kind::Cstring, graph::Ptr{Ptr{causant_graph}}, error::Ptr{Ptr{causant_error}})::Int32
causant_graph_read(path, graph, error) =
    @ccall gc_safe=true libcausant.causant_graph_read(path::Cstring, graph::Ptr{Ptr{causant_graph}}, error::Ptr{Ptr{causant_error}})::Int32
causant_graph_parse(text, size, graph, error) =
    @ccall gc_safe=true libcausant.causant_graph_parse(text::Ptr{UInt8}, size::Int64, graph::Ptr{Ptr{causant_graph}}, error::Ptr{Ptr{causant_error}})::Int32
causant_graph_to_text(graph, format, text, error) =
    @ccall gc_safe=true libcausant.causant_graph_to_text(graph::Ptr{causant_graph}, format::Cstring, text::Ptr{Ptr{causant_buffer}}, error::Ptr{Ptr{causant_error}})::Int32
causant_graph_write(graph, path, format, error) =
    @ccall gc_safe=true libcausant.causant_graph_write(graph::Ptr{causant_graph}, path::Cstring, format::Cstring, error::Ptr{Ptr{causant_error}})::Int32
causant_graph_convert(graph, kind, options, converted, error) =
    @ccall gc_safe=true libcausant.causant_graph_convert(graph::Ptr{causant_graph}, kind::Cstring, options::Ptr{causant_options}, converted::Ptr{Ptr{causant_graph}}, error::Ptr{Ptr{causant_error}})::Int32
causant_graph_separated(graph, x, x_count, y, y_count, given, given_count, separated, error) =
    @ccall gc_safe=true libcausant.causant_graph_separated(graph::Ptr{causant_graph}, x::Ptr{Cstring}, x_count::Int64, y::Ptr{Cstring}, y_count::Int64, given::Ptr{Cstring}, given_count::Int64, separated::Ptr{Int32}, error::Ptr{Ptr{causant_error}})::Int32
causant_graph_compare(graph, truth, result, error) =
    @ccall gc_safe=true libcausant.causant_graph_compare(graph::Ptr{causant_graph}, truth::Ptr{causant_graph}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_options_set_graph(options, key, graph, error) =
    @ccall gc_safe=true libcausant.causant_options_set_graph(options::Ptr{causant_options}, key::Cstring, graph::Ptr{causant_graph}, error::Ptr{Ptr{causant_error}})::Int32
causant_graph_bootstrap(data, method, options, result, error) =
    @ccall gc_safe=true libcausant.causant_graph_bootstrap(data::Ptr{causant_data}, method::Cstring, options::Ptr{causant_options}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_graph_check(graph, data, options, result, error) =
    @ccall gc_safe=true libcausant.causant_graph_check(graph::Ptr{causant_graph}, data::Ptr{causant_data}, options::Ptr{causant_options}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_kernel_create(formula, options, kernel, error) =
    @ccall gc_safe=true libcausant.causant_kernel_create(formula::Cstring, options::Ptr{causant_options}, kernel::Ptr{Ptr{causant_kernel}}, error::Ptr{Ptr{causant_error}})::Int32
causant_kernel_from_callback(callback, user, release, kernel, error) =
    @ccall gc_safe=true libcausant.causant_kernel_from_callback(callback::causant_kernel_callback, user::Ptr{Cvoid}, release::causant_release, kernel::Ptr{Ptr{causant_kernel}}, error::Ptr{Ptr{causant_error}})::Int32
causant_kernel_fit(kernel, x, options, fitted, error) =
    @ccall gc_safe=true libcausant.causant_kernel_fit(kernel::Ptr{causant_kernel}, x::Ptr{causant_data}, options::Ptr{causant_options}, fitted::Ptr{Ptr{causant_kernel}}, error::Ptr{Ptr{causant_error}})::Int32
causant_kernel_describe(kernel, result, error) =
    @ccall gc_safe=true libcausant.causant_kernel_describe(kernel::Ptr{causant_kernel}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_kernel_gram(kernel, x, y, options, values, row_stride, column_stride, error) =
    @ccall gc_safe=true libcausant.causant_kernel_gram(kernel::Ptr{causant_kernel}, x::Ptr{causant_data}, y::Ptr{causant_data}, options::Ptr{causant_options}, values::Ptr{Float64}, row_stride::Int64, column_stride::Int64, error::Ptr{Ptr{causant_error}})::Int32
causant_kernel_features(kernel, x, count, options, values, row_stride, column_stride, error) =
    @ccall gc_safe=true libcausant.causant_kernel_features(kernel::Ptr{causant_kernel}, x::Ptr{causant_data}, count::Int64, options::Ptr{causant_options}, values::Ptr{Float64}, row_stride::Int64, column_stride::Int64, error::Ptr{Ptr{causant_error}})::Int32
causant_kernel_mean_features(kernel, x, count, options, values, stride, error) =
    @ccall gc_safe=true libcausant.causant_kernel_mean_features(kernel::Ptr{causant_kernel}, x::Ptr{causant_data}, count::Int64, options::Ptr{causant_options}, values::Ptr{Float64}, stride::Int64, error::Ptr{Ptr{causant_error}})::Int32
causant_kernel_embedding(kernel, x, at, options, values, stride, error) =
    @ccall gc_safe=true libcausant.causant_kernel_embedding(kernel::Ptr{causant_kernel}, x::Ptr{causant_data}, at::Ptr{causant_data}, options::Ptr{causant_options}, values::Ptr{Float64}, stride::Int64, error::Ptr{Ptr{causant_error}})::Int32
causant_options_set_kernel(options, key, kernel, error) =
    @ccall gc_safe=true libcausant.causant_options_set_kernel(options::Ptr{causant_options}, key::Cstring, kernel::Ptr{causant_kernel}, error::Ptr{Ptr{causant_error}})::Int32
causant_kernel_free(kernel) =
    @ccall libcausant.causant_kernel_free(kernel::Ptr{causant_kernel})::Cvoid
causant_knowledge_create(knowledge, error) =
    @ccall gc_safe=true libcausant.causant_knowledge_create(knowledge::Ptr{Ptr{causant_knowledge}}, error::Ptr{Ptr{causant_error}})::Int32
causant_knowledge_read(path, knowledge, error) =
    @ccall gc_safe=true libcausant.causant_knowledge_read(path::Cstring, knowledge::Ptr{Ptr{causant_knowledge}}, error::Ptr{Ptr{causant_error}})::Int32
causant_knowledge_parse(text, size, knowledge, error) =
    @ccall gc_safe=true libcausant.causant_knowledge_parse(text::Ptr{UInt8}, size::Int64, knowledge::Ptr{Ptr{causant_knowledge}}, error::Ptr{Ptr{causant_error}})::Int32
causant_knowledge_require(knowledge, cause, effect, error) =
    @ccall gc_safe=true libcausant.causant_knowledge_require(knowledge::Ptr{causant_knowledge}, cause::Cstring, effect::Cstring, error::Ptr{Ptr{causant_error}})::Int32
causant_knowledge_forbid(knowledge, cause, effect, error) =
    @ccall gc_safe=true libcausant.causant_knowledge_forbid(knowledge::Ptr{causant_knowledge}, cause::Cstring, effect::Cstring, error::Ptr{Ptr{causant_error}})::Int32
causant_knowledge_add_tier(knowledge, names, count, sealed, error) =
    @ccall gc_safe=true libcausant.causant_knowledge_add_tier(knowledge::Ptr{causant_knowledge}, names::Ptr{Cstring}, count::Int64, sealed::Int32, error::Ptr{Ptr{causant_error}})::Int32
causant_knowledge_describe(knowledge, result, error) =
    @ccall gc_safe=true libcausant.causant_knowledge_describe(knowledge::Ptr{causant_knowledge}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_options_set_knowledge(options, key, knowledge, error) =
    @ccall gc_safe=true libcausant.causant_options_set_knowledge(options::Ptr{causant_options}, key::Cstring, knowledge::Ptr{causant_knowledge}, error::Ptr{Ptr{causant_error}})::Int32
causant_knowledge_free(knowledge) =
    @ccall libcausant.causant_knowledge_free(knowledge::Ptr{causant_knowledge})::Cvoid
causant_library_version() =
    @ccall libcausant.causant_library_version()::Cstring
causant_library_describe(result, error) =
    @ccall gc_safe=true libcausant.causant_library_describe(result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_library_methods(result, error) =
    @ccall gc_safe=true libcausant.causant_library_methods(result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_model_load(path, model, error) =
    @ccall gc_safe=true libcausant.causant_model_load(path::Cstring, model::Ptr{Ptr{causant_model}}, error::Ptr{Ptr{causant_error}})::Int32
causant_model_from_bytes(bytes, size, model, error) =
    @ccall gc_safe=true libcausant.causant_model_from_bytes(bytes::Ptr{UInt8}, size::Int64, model::Ptr{Ptr{causant_model}}, error::Ptr{Ptr{causant_error}})::Int32
causant_model_kind(model) =
    @ccall libcausant.causant_model_kind(model::Ptr{causant_model})::Cstring
causant_model_free(model) =
    @ccall libcausant.causant_model_free(model::Ptr{causant_model})::Cvoid
causant_monitor_fit(reference, method, options, monitor, error) =
    @ccall gc_safe=true libcausant.causant_monitor_fit(reference::Ptr{causant_data}, method::Cstring, options::Ptr{causant_options}, monitor::Ptr{Ptr{causant_monitor}}, error::Ptr{Ptr{causant_error}})::Int32
causant_monitor_feed(monitor, row, count, stride, alarm, error) =
    @ccall gc_safe=true libcausant.causant_monitor_feed(monitor::Ptr{causant_monitor}, row::Ptr{Float64}, count::Int64, stride::Int64, alarm::Ptr{Int32}, error::Ptr{Ptr{causant_error}})::Int32
causant_monitor_feed_data(monitor, data, options, result, error) =
    @ccall gc_safe=true libcausant.causant_monitor_feed_data(monitor::Ptr{causant_monitor}, data::Ptr{causant_data}, options::Ptr{causant_options}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_monitor_reset(monitor) =
    @ccall libcausant.causant_monitor_reset(monitor::Ptr{causant_monitor})::Cvoid
causant_monitor_score(monitor) =
    @ccall libcausant.causant_monitor_score(monitor::Ptr{causant_monitor})::Float64
causant_monitor_change_count(monitor) =
    @ccall libcausant.causant_monitor_change_count(monitor::Ptr{causant_monitor})::Int64
causant_monitor_change(monitor, change, x, y, score, error) =
    @ccall gc_safe=true libcausant.causant_monitor_change(monitor::Ptr{causant_monitor}, change::Int64, x::Ptr{Int64}, y::Ptr{Int64}, score::Ptr{Float64}, error::Ptr{Ptr{causant_error}})::Int32
causant_monitor_row_count(monitor) =
    @ccall libcausant.causant_monitor_row_count(monitor::Ptr{causant_monitor})::Int64
causant_monitor_skipped_count(monitor) =
    @ccall libcausant.causant_monitor_skipped_count(monitor::Ptr{causant_monitor})::Int64
causant_monitor_alarm_count(monitor) =
    @ccall libcausant.causant_monitor_alarm_count(monitor::Ptr{causant_monitor})::Int64
causant_monitor_column_count(monitor) =
    @ccall libcausant.causant_monitor_column_count(monitor::Ptr{causant_monitor})::Int64
causant_monitor_column_name(monitor, column) =
    @ccall libcausant.causant_monitor_column_name(monitor::Ptr{causant_monitor}, column::Int64)::Cstring
causant_monitor_label_count(monitor, column) =
    @ccall libcausant.causant_monitor_label_count(monitor::Ptr{causant_monitor}, column::Int64)::Int64
causant_monitor_label(monitor, column, code) =
    @ccall libcausant.causant_monitor_label(monitor::Ptr{causant_monitor}, column::Int64, code::Int64)::Cstring
causant_monitor_describe(monitor, result, error) =
    @ccall gc_safe=true libcausant.causant_monitor_describe(monitor::Ptr{causant_monitor}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_monitor_save(monitor, path, error) =
    @ccall gc_safe=true libcausant.causant_monitor_save(monitor::Ptr{causant_monitor}, path::Cstring, error::Ptr{Ptr{causant_error}})::Int32
causant_monitor_to_bytes(monitor, bytes, error) =
    @ccall gc_safe=true libcausant.causant_monitor_to_bytes(monitor::Ptr{causant_monitor}, bytes::Ptr{Ptr{causant_buffer}}, error::Ptr{Ptr{causant_error}})::Int32
causant_model_monitor(model, monitor, error) =
    @ccall gc_safe=true libcausant.causant_model_monitor(model::Ptr{causant_model}, monitor::Ptr{Ptr{causant_monitor}}, error::Ptr{Ptr{causant_error}})::Int32
causant_monitor_free(monitor) =
    @ccall libcausant.causant_monitor_free(monitor::Ptr{causant_monitor})::Cvoid
causant_options_create(options, error) =
    @ccall gc_safe=true libcausant.causant_options_create(options::Ptr{Ptr{causant_options}}, error::Ptr{Ptr{causant_error}})::Int32
causant_options_set_integer(options, key, value, error) =
    @ccall gc_safe=true libcausant.causant_options_set_integer(options::Ptr{causant_options}, key::Cstring, value::Int64, error::Ptr{Ptr{causant_error}})::Int32
causant_options_set_real(options, key, value, error) =
    @ccall gc_safe=true libcausant.causant_options_set_real(options::Ptr{causant_options}, key::Cstring, value::Float64, error::Ptr{Ptr{causant_error}})::Int32
causant_options_set_text(options, key, value, error) =
    @ccall gc_safe=true libcausant.causant_options_set_text(options::Ptr{causant_options}, key::Cstring, value::Cstring, error::Ptr{Ptr{causant_error}})::Int32
causant_options_set_integers(options, key, values, count, error) =
    @ccall gc_safe=true libcausant.causant_options_set_integers(options::Ptr{causant_options}, key::Cstring, values::Ptr{Int64}, count::Int64, error::Ptr{Ptr{causant_error}})::Int32
causant_options_set_reals(options, key, values, count, error) =
    @ccall gc_safe=true libcausant.causant_options_set_reals(options::Ptr{causant_options}, key::Cstring, values::Ptr{Float64}, count::Int64, error::Ptr{Ptr{causant_error}})::Int32
causant_options_set_texts(options, key, values, count, error) =
    @ccall gc_safe=true libcausant.causant_options_set_texts(options::Ptr{causant_options}, key::Cstring, values::Ptr{Cstring}, count::Int64, error::Ptr{Ptr{causant_error}})::Int32
causant_options_parse(options, text, error) =
    @ccall gc_safe=true libcausant.causant_options_parse(options::Ptr{causant_options}, text::Cstring, error::Ptr{Ptr{causant_error}})::Int32
causant_options_set_cancel(options, cancel, error) =
    @ccall gc_safe=true libcausant.causant_options_set_cancel(options::Ptr{causant_options}, cancel::Ptr{causant_cancel}, error::Ptr{Ptr{causant_error}})::Int32
causant_options_set_progress(options, callback, user, release, error) =
    @ccall gc_safe=true libcausant.causant_options_set_progress(options::Ptr{causant_options}, callback::causant_progress, user::Ptr{Cvoid}, release::causant_release, error::Ptr{Ptr{causant_error}})::Int32
causant_options_free(options) =
    @ccall libcausant.causant_options_free(options::Ptr{causant_options})::Cvoid
causant_predictor_fit(x, y, method, options, predictor, error) =
    @ccall gc_safe=true libcausant.causant_predictor_fit(x::Ptr{causant_data}, y::Ptr{causant_data}, method::Cstring, options::Ptr{causant_options}, predictor::Ptr{Ptr{causant_predictor}}, error::Ptr{Ptr{causant_error}})::Int32
causant_predictor_distil(x, y, privileged, soft_labels, teacher, method, options, student, error) =
    @ccall gc_safe=true libcausant.causant_predictor_distil(x::Ptr{causant_data}, y::Ptr{causant_data}, privileged::Ptr{causant_data}, soft_labels::Ptr{causant_data}, teacher::Ptr{causant_predictor}, method::Cstring, options::Ptr{causant_options}, student::Ptr{Ptr{causant_predictor}}, error::Ptr{Ptr{causant_error}})::Int32
causant_predictor_describe(predictor, result, error) =
    @ccall gc_safe=true libcausant.causant_predictor_describe(predictor::Ptr{causant_predictor}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_predictor_outputs(predictor, operation, options, result, error) =
    @ccall gc_safe=true libcausant.causant_predictor_outputs(predictor::Ptr{causant_predictor}, operation::Cstring, options::Ptr{causant_options}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_predictor_apply(predictor, data, operation, options, values, columns, row_stride, column_stride, result, error) =
    @ccall gc_safe=true libcausant.causant_predictor_apply(predictor::Ptr{causant_predictor}, data::Ptr{causant_data}, operation::Cstring, options::Ptr{causant_options}, values::Ptr{Float64}, columns::Int64, row_stride::Int64, column_stride::Int64, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_predictor_save(predictor, path, error) =
    @ccall gc_safe=true libcausant.causant_predictor_save(predictor::Ptr{causant_predictor}, path::Cstring, error::Ptr{Ptr{causant_error}})::Int32
causant_predictor_to_bytes(predictor, bytes, error) =
    @ccall gc_safe=true libcausant.causant_predictor_to_bytes(predictor::Ptr{causant_predictor}, bytes::Ptr{Ptr{causant_buffer}}, error::Ptr{Ptr{causant_error}})::Int32
causant_model_predictor(model, predictor, error) =
    @ccall gc_safe=true libcausant.causant_model_predictor(model::Ptr{causant_model}, predictor::Ptr{Ptr{causant_predictor}}, error::Ptr{Ptr{causant_error}})::Int32
causant_predictor_free(predictor) =
    @ccall libcausant.causant_predictor_free(predictor::Ptr{causant_predictor})::Cvoid
causant_data_read(path, options, data, error) =
    @ccall gc_safe=true libcausant.causant_data_read(path::Cstring, options::Ptr{causant_options}, data::Ptr{Ptr{causant_data}}, error::Ptr{Ptr{causant_error}})::Int32
causant_reader_open(path, options, reader, error) =
    @ccall gc_safe=true libcausant.causant_reader_open(path::Cstring, options::Ptr{causant_options}, reader::Ptr{Ptr{causant_reader}}, error::Ptr{Ptr{causant_error}})::Int32
causant_reader_next(reader, most_rows, batch, error) =
    @ccall gc_safe=true libcausant.causant_reader_next(reader::Ptr{causant_reader}, most_rows::Int64, batch::Ptr{Ptr{causant_data}}, error::Ptr{Ptr{causant_error}})::Int32
causant_reader_free(reader) =
    @ccall libcausant.causant_reader_free(reader::Ptr{causant_reader})::Cvoid
causant_result_key_count(result) =
    @ccall libcausant.causant_result_key_count(result::Ptr{causant_result})::Int64
causant_result_key(result, index) =
    @ccall libcausant.causant_result_key(result::Ptr{causant_result}, index::Int64)::Cstring
causant_result_type(result, key, type, error) =
    @ccall gc_safe=true libcausant.causant_result_type(result::Ptr{causant_result}, key::Cstring, type::Ptr{Int32}, error::Ptr{Ptr{causant_error}})::Int32
causant_result_shape(result, key, rows, columns, error) =
    @ccall gc_safe=true libcausant.causant_result_shape(result::Ptr{causant_result}, key::Cstring, rows::Ptr{Int64}, columns::Ptr{Int64}, error::Ptr{Ptr{causant_error}})::Int32
causant_result_integer(result, key, value, error) =
    @ccall gc_safe=true libcausant.causant_result_integer(result::Ptr{causant_result}, key::Cstring, value::Ptr{Int64}, error::Ptr{Ptr{causant_error}})::Int32
causant_result_real(result, key, value, error) =
    @ccall gc_safe=true libcausant.causant_result_real(result::Ptr{causant_result}, key::Cstring, value::Ptr{Float64}, error::Ptr{Ptr{causant_error}})::Int32
causant_result_text(result, key, value, error) =
    @ccall gc_safe=true libcausant.causant_result_text(result::Ptr{causant_result}, key::Cstring, value::Ptr{Cstring}, error::Ptr{Ptr{causant_error}})::Int32
causant_result_integers(result, key, values, count, error) =
    @ccall gc_safe=true libcausant.causant_result_integers(result::Ptr{causant_result}, key::Cstring, values::Ptr{Ptr{Int64}}, count::Ptr{Int64}, error::Ptr{Ptr{causant_error}})::Int32
causant_result_reals(result, key, values, count, error) =
    @ccall gc_safe=true libcausant.causant_result_reals(result::Ptr{causant_result}, key::Cstring, values::Ptr{Ptr{Float64}}, count::Ptr{Int64}, error::Ptr{Ptr{causant_error}})::Int32
causant_result_text_at(result, key, index, value, error) =
    @ccall gc_safe=true libcausant.causant_result_text_at(result::Ptr{causant_result}, key::Cstring, index::Int64, value::Ptr{Cstring}, error::Ptr{Ptr{causant_error}})::Int32
causant_result_inner(result, key, inner, error) =
    @ccall gc_safe=true libcausant.causant_result_inner(result::Ptr{causant_result}, key::Cstring, inner::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_result_warning_count(result) =
    @ccall libcausant.causant_result_warning_count(result::Ptr{causant_result})::Int64
causant_result_warning(result, index) =
    @ccall libcausant.causant_result_warning(result::Ptr{causant_result}, index::Int64)::Cstring
causant_result_to_json(result, json, error) =
    @ccall gc_safe=true libcausant.causant_result_to_json(result::Ptr{causant_result}, json::Ptr{Ptr{causant_buffer}}, error::Ptr{Ptr{causant_error}})::Int32
causant_result_free(result) =
    @ccall libcausant.causant_result_free(result::Ptr{causant_result})::Cvoid
causant_samples_test(samples, count, method, options, result, error) =
    @ccall gc_safe=true libcausant.causant_samples_test(samples::Ptr{Ptr{causant_data}}, count::Int64, method::Cstring, options::Ptr{causant_options}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_samples_witness(samples, count, at, method, options, result, error) =
    @ccall gc_safe=true libcausant.causant_samples_witness(samples::Ptr{Ptr{causant_data}}, count::Int64, at::Ptr{causant_data}, method::Cstring, options::Ptr{causant_options}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_sem_parse(equations, sem, error) =
    @ccall gc_safe=true libcausant.causant_sem_parse(equations::Cstring, sem::Ptr{Ptr{causant_sem}}, error::Ptr{Ptr{causant_error}})::Int32
causant_sem_create(method, options, sem, error) =
    @ccall gc_safe=true libcausant.causant_sem_create(method::Cstring, options::Ptr{causant_options}, sem::Ptr{Ptr{causant_sem}}, error::Ptr{Ptr{causant_error}})::Int32
causant_sem_fit(data, method, options, sem, error) =
    @ccall gc_safe=true libcausant.causant_sem_fit(data::Ptr{causant_data}, method::Cstring, options::Ptr{causant_options}, sem::Ptr{Ptr{causant_sem}}, error::Ptr{Ptr{causant_error}})::Int32
causant_sem_intervene(sem, equations, intervened, error) =
    @ccall gc_safe=true libcausant.causant_sem_intervene(sem::Ptr{causant_sem}, equations::Cstring, intervened::Ptr{Ptr{causant_sem}}, error::Ptr{Ptr{causant_error}})::Int32
causant_sem_sample(sem, rows, options, sample, error) =
    @ccall gc_safe=true libcausant.causant_sem_sample(sem::Ptr{causant_sem}, rows::Int64, options::Ptr{causant_options}, sample::Ptr{Ptr{causant_data}}, error::Ptr{Ptr{causant_error}})::Int32
causant_sem_counterfactual(sem, data, options, counterfactual, error) =
    @ccall gc_safe=true libcausant.causant_sem_counterfactual(sem::Ptr{causant_sem}, data::Ptr{causant_data}, options::Ptr{causant_options}, counterfactual::Ptr{Ptr{causant_data}}, error::Ptr{Ptr{causant_error}})::Int32
causant_sem_graph(sem, graph, error) =
    @ccall gc_safe=true libcausant.causant_sem_graph(sem::Ptr{causant_sem}, graph::Ptr{Ptr{causant_graph}}, error::Ptr{Ptr{causant_error}})::Int32
causant_sem_describe(sem, result, error) =
    @ccall gc_safe=true libcausant.causant_sem_describe(sem::Ptr{causant_sem}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_sem_summary(sem, text, error) =
    @ccall gc_safe=true libcausant.causant_sem_summary(sem::Ptr{causant_sem}, text::Ptr{Ptr{causant_buffer}}, error::Ptr{Ptr{causant_error}})::Int32
causant_sem_save(sem, path, error) =
    @ccall gc_safe=true libcausant.causant_sem_save(sem::Ptr{causant_sem}, path::Cstring, error::Ptr{Ptr{causant_error}})::Int32
causant_sem_to_bytes(sem, bytes, error) =
    @ccall gc_safe=true libcausant.causant_sem_to_bytes(sem::Ptr{causant_sem}, bytes::Ptr{Ptr{causant_buffer}}, error::Ptr{Ptr{causant_error}})::Int32
causant_model_sem(model, sem, error) =
    @ccall gc_safe=true libcausant.causant_model_sem(model::Ptr{causant_model}, sem::Ptr{Ptr{causant_sem}}, error::Ptr{Ptr{causant_error}})::Int32
causant_sem_free(sem) =
    @ccall libcausant.causant_sem_free(sem::Ptr{causant_sem})::Cvoid
causant_series_granger(cause, effect, given, index, method, options, result, error) =
    @ccall gc_safe=true libcausant.causant_series_granger(cause::Ptr{causant_data}, effect::Ptr{causant_data}, given::Ptr{causant_data}, index::Ptr{causant_data}, method::Cstring, options::Ptr{causant_options}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_series_test(x, y, index, method, options, result, error) =
    @ccall gc_safe=true libcausant.causant_series_test(x::Ptr{causant_data}, y::Ptr{causant_data}, index::Ptr{causant_data}, method::Cstring, options::Ptr{causant_options}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_sketch_plan(pilot, options, sketch, error) =
    @ccall gc_safe=true libcausant.causant_sketch_plan(pilot::Ptr{causant_data}, options::Ptr{causant_options}, sketch::Ptr{Ptr{causant_sketch}}, error::Ptr{Ptr{causant_error}})::Int32
causant_sketch_read(reader, plan, options, sketch, error) =
    @ccall gc_safe=true libcausant.causant_sketch_read(reader::Ptr{causant_reader}, plan::Ptr{causant_sketch}, options::Ptr{causant_options}, sketch::Ptr{Ptr{causant_sketch}}, error::Ptr{Ptr{causant_error}})::Int32
causant_sketch_empty(sketch, empty, error) =
    @ccall gc_safe=true libcausant.causant_sketch_empty(sketch::Ptr{causant_sketch}, empty::Ptr{Ptr{causant_sketch}}, error::Ptr{Ptr{causant_error}})::Int32
causant_sketch_copy(sketch, copy, error) =
    @ccall gc_safe=true libcausant.causant_sketch_copy(sketch::Ptr{causant_sketch}, copy::Ptr{Ptr{causant_sketch}}, error::Ptr{Ptr{causant_error}})::Int32
causant_sketch_add(sketch, batch, options, error) =
    @ccall gc_safe=true libcausant.causant_sketch_add(sketch::Ptr{causant_sketch}, batch::Ptr{causant_data}, options::Ptr{causant_options}, error::Ptr{Ptr{causant_error}})::Int32
causant_sketch_merge(sketch, other, error) =
    @ccall gc_safe=true libcausant.causant_sketch_merge(sketch::Ptr{causant_sketch}, other::Ptr{causant_sketch}, error::Ptr{Ptr{causant_error}})::Int32
causant_sketch_row_count(sketch) =
    @ccall libcausant.causant_sketch_row_count(sketch::Ptr{causant_sketch})::Int64
causant_sketch_describe(sketch, result, error) =
    @ccall gc_safe=true libcausant.causant_sketch_describe(sketch::Ptr{causant_sketch}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_sketch_moments(sketch, result, error) =
    @ccall gc_safe=true libcausant.causant_sketch_moments(sketch::Ptr{causant_sketch}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_sketch_measure(sketch, x, x_count, y, y_count, given, given_count, method, options, result, error) =
    @ccall gc_safe=true libcausant.causant_sketch_measure(sketch::Ptr{causant_sketch}, x::Ptr{Cstring}, x_count::Int64, y::Ptr{Cstring}, y_count::Int64, given::Ptr{Cstring}, given_count::Int64, method::Cstring, options::Ptr{causant_options}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_sketch_test(sketch, x, x_count, y, y_count, given, given_count, method, options, result, error) =
    @ccall gc_safe=true libcausant.causant_sketch_test(sketch::Ptr{causant_sketch}, x::Ptr{Cstring}, x_count::Int64, y::Ptr{Cstring}, y_count::Int64, given::Ptr{Cstring}, given_count::Int64, method::Cstring, options::Ptr{causant_options}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_sketch_screen(sketch, method, options, result, error) =
    @ccall gc_safe=true libcausant.causant_sketch_screen(sketch::Ptr{causant_sketch}, method::Cstring, options::Ptr{causant_options}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_sketch_two_sample(x, y, method, options, result, error) =
    @ccall gc_safe=true libcausant.causant_sketch_two_sample(x::Ptr{causant_sketch}, y::Ptr{causant_sketch}, method::Cstring, options::Ptr{causant_options}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_sketch_discover(sketch, method, options, graph, error) =
    @ccall gc_safe=true libcausant.causant_sketch_discover(sketch::Ptr{causant_sketch}, method::Cstring, options::Ptr{causant_options}, graph::Ptr{Ptr{causant_graph}}, error::Ptr{Ptr{causant_error}})::Int32
causant_sketch_analyze(sketch, options, result, error) =
    @ccall gc_safe=true libcausant.causant_sketch_analyze(sketch::Ptr{causant_sketch}, options::Ptr{causant_options}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_sketch_transform(sketch, method, options, transform, error) =
    @ccall gc_safe=true libcausant.causant_sketch_transform(sketch::Ptr{causant_sketch}, method::Cstring, options::Ptr{causant_options}, transform::Ptr{Ptr{causant_transform}}, error::Ptr{Ptr{causant_error}})::Int32
causant_sketch_predictor(sketch, method, options, predictor, error) =
    @ccall gc_safe=true libcausant.causant_sketch_predictor(sketch::Ptr{causant_sketch}, method::Cstring, options::Ptr{causant_options}, predictor::Ptr{Ptr{causant_predictor}}, error::Ptr{Ptr{causant_error}})::Int32
causant_sketch_save(sketch, path, error) =
    @ccall gc_safe=true libcausant.causant_sketch_save(sketch::Ptr{causant_sketch}, path::Cstring, error::Ptr{Ptr{causant_error}})::Int32
causant_sketch_to_bytes(sketch, bytes, error) =
    @ccall gc_safe=true libcausant.causant_sketch_to_bytes(sketch::Ptr{causant_sketch}, bytes::Ptr{Ptr{causant_buffer}}, error::Ptr{Ptr{causant_error}})::Int32
causant_model_sketch(model, sketch, error) =
    @ccall gc_safe=true libcausant.causant_model_sketch(model::Ptr{causant_model}, sketch::Ptr{Ptr{causant_sketch}}, error::Ptr{Ptr{causant_error}})::Int32
causant_sketch_free(sketch) =
    @ccall libcausant.causant_sketch_free(sketch::Ptr{causant_sketch})::Cvoid
causant_transform_fit(x, y, method, options, transform, error) =
    @ccall gc_safe=true libcausant.causant_transform_fit(x::Ptr{causant_data}, y::Ptr{causant_data}, method::Cstring, options::Ptr{causant_options}, transform::Ptr{Ptr{causant_transform}}, error::Ptr{Ptr{causant_error}})::Int32
causant_transform_component_count(transform) =
    @ccall libcausant.causant_transform_component_count(transform::Ptr{causant_transform})::Int64
causant_transform_describe(transform, result, error) =
    @ccall gc_safe=true libcausant.causant_transform_describe(transform::Ptr{causant_transform}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_transform_outputs(transform, operation, options, result, error) =
    @ccall gc_safe=true libcausant.causant_transform_outputs(transform::Ptr{causant_transform}, operation::Cstring, options::Ptr{causant_options}, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_transform_apply(transform, data, operation, options, values, columns, row_stride, column_stride, result, error) =
    @ccall gc_safe=true libcausant.causant_transform_apply(transform::Ptr{causant_transform}, data::Ptr{causant_data}, operation::Cstring, options::Ptr{causant_options}, values::Ptr{Float64}, columns::Int64, row_stride::Int64, column_stride::Int64, result::Ptr{Ptr{causant_result}}, error::Ptr{Ptr{causant_error}})::Int32
causant_transform_save(transform, path, error) =
    @ccall gc_safe=true libcausant.causant_transform_save(transform::Ptr{causant_transform}, path::Cstring, error::Ptr{Ptr{causant_error}})::Int32
causant_transform_to_bytes(transform, bytes, error) =
    @ccall gc_safe=true libcausant.causant_transform_to_bytes(transform::Ptr{causant_transform}, bytes::Ptr{Ptr{causant_buffer}}, error::Ptr{Ptr{causant_error}})::Int32
causant_model_transform(model, transform, error) =
    @ccall gc_safe=true libcausant.causant_model_transform(model::Ptr{causant_model}, transform::Ptr{Ptr{causant_transform}}, error::Ptr{Ptr{causant_error}})::Int32
causant_transform_free(transform) =
    @ccall libcausant.causant_transform_free(transform::Ptr{causant_transform})::Cvoid

end
