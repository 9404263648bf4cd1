! Written by `./dev declarations` from the C headers. Do not edit.
! The C interface, under its own names. An absent argument is NULL.
module causant_c
  use, intrinsic :: iso_c_binding
  implicit none

  integer(c_int32_t), parameter :: CAUSANT_RELATION_X_CAUSES_Y = 0
  integer(c_int32_t), parameter :: CAUSANT_RELATION_Y_CAUSES_X = 1
  integer(c_int32_t), parameter :: CAUSANT_RELATION_CONFOUNDED = 2
  integer(c_int32_t), parameter :: CAUSANT_RELATION_INDEPENDENT = 3
  integer(c_int32_t), parameter :: CAUSANT_KIND_CONTINUOUS = 0
  integer(c_int32_t), parameter :: CAUSANT_KIND_ORDINAL = 1
  integer(c_int32_t), parameter :: CAUSANT_KIND_CATEGORICAL = 2
  integer(c_int32_t), parameter :: CAUSANT_OK = 0
  integer(c_int32_t), parameter :: CAUSANT_INVALID_ARGUMENT = 1
  integer(c_int32_t), parameter :: CAUSANT_BAD_DATA = 2
  integer(c_int32_t), parameter :: CAUSANT_OUT_OF_MEMORY = 3
  integer(c_int32_t), parameter :: CAUSANT_MEMORY_LIMIT = 4
  integer(c_int32_t), parameter :: CAUSANT_CANCELLED = 5
  integer(c_int32_t), parameter :: CAUSANT_IO = 6
  integer(c_int32_t), parameter :: CAUSANT_NUMERICAL = 7
  integer(c_int32_t), parameter :: CAUSANT_INTERNAL = 8
  integer(c_int32_t), parameter :: CAUSANT_TYPE_INTEGER = 0
  integer(c_int32_t), parameter :: CAUSANT_TYPE_REAL = 1
  integer(c_int32_t), parameter :: CAUSANT_TYPE_TEXT = 2
  integer(c_int32_t), parameter :: CAUSANT_TYPE_INTEGERS = 3
  integer(c_int32_t), parameter :: CAUSANT_TYPE_REALS = 4
  integer(c_int32_t), parameter :: CAUSANT_TYPE_TEXTS = 5
  integer(c_int32_t), parameter :: CAUSANT_TYPE_RESULT = 6
  integer(c_int32_t), parameter :: CAUSANT_TYPE_RECORDS = 7
  integer(c_int32_t), parameter :: CAUSANT_TYPE_HANDLE = 8

  abstract interface
    integer(c_int32_t) function causant_kernel_callback(user, a, a_rows, b, b_rows, columns, tile) &
        bind(c)
      import
      type(c_ptr), value :: user
      type(c_ptr), value :: a
      integer(c_int64_t), value :: a_rows
      type(c_ptr), value :: b
      integer(c_int64_t), value :: b_rows
      integer(c_int64_t), value :: columns
      type(c_ptr), value :: tile
    end function
    integer(c_int32_t) function causant_progress(user, stage, fraction) bind(c)
      import
      type(c_ptr), value :: user
      type(c_ptr), value :: stage
      real(c_double), value :: fraction
    end function
    subroutine causant_release(user) bind(c)
      import
      type(c_ptr), value :: user
    end subroutine
  end interface

  interface
    integer(c_int32_t) function causant_data_analyze(data, options, result, error) bind(c)
      import
      type(c_ptr), value :: data
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_arrays_measure(x, x_columns, y, y_columns, given, &
        given_columns, rows, method, options, value, message, message_size) bind(c)
      import
      real(c_double), intent(in), optional :: x(*)
      integer(c_int64_t), value :: x_columns
      real(c_double), intent(in), optional :: y(*)
      integer(c_int64_t), value :: y_columns
      real(c_double), intent(in), optional :: given(*)
      integer(c_int64_t), value :: given_columns
      integer(c_int64_t), value :: rows
      character(kind=c_char), intent(in), optional :: method(*)
      character(kind=c_char), intent(in), optional :: options(*)
      real(c_double), intent(out), optional :: value
      character(kind=c_char), intent(out), optional :: message(*)
      integer(c_int64_t), value :: message_size
    end function
    integer(c_int32_t) function causant_arrays_test(x, x_columns, y, y_columns, given, &
        given_columns, rows, method, options, statistic, p_value, message, message_size) bind(c)
      import
      real(c_double), intent(in), optional :: x(*)
      integer(c_int64_t), value :: x_columns
      real(c_double), intent(in), optional :: y(*)
      integer(c_int64_t), value :: y_columns
      real(c_double), intent(in), optional :: given(*)
      integer(c_int64_t), value :: given_columns
      integer(c_int64_t), value :: rows
      character(kind=c_char), intent(in), optional :: method(*)
      character(kind=c_char), intent(in), optional :: options(*)
      real(c_double), intent(out), optional :: statistic
      real(c_double), intent(out), optional :: p_value
      character(kind=c_char), intent(out), optional :: message(*)
      integer(c_int64_t), value :: message_size
    end function
    integer(c_int32_t) function causant_arrays_two_sample(x, x_rows, y, y_rows, columns, method, &
        options, statistic, p_value, message, message_size) bind(c)
      import
      real(c_double), intent(in), optional :: x(*)
      integer(c_int64_t), value :: x_rows
      real(c_double), intent(in), optional :: y(*)
      integer(c_int64_t), value :: y_rows
      integer(c_int64_t), value :: columns
      character(kind=c_char), intent(in), optional :: method(*)
      character(kind=c_char), intent(in), optional :: options(*)
      real(c_double), intent(out), optional :: statistic
      real(c_double), intent(out), optional :: p_value
      character(kind=c_char), intent(out), optional :: message(*)
      integer(c_int64_t), value :: message_size
    end function
    integer(c_int32_t) function causant_arrays_direction(x, y, rows, method, options, score, &
        probability, message, message_size) bind(c)
      import
      real(c_double), intent(in), optional :: x(*)
      real(c_double), intent(in), optional :: y(*)
      integer(c_int64_t), value :: rows
      character(kind=c_char), intent(in), optional :: method(*)
      character(kind=c_char), intent(in), optional :: options(*)
      real(c_double), intent(out), optional :: score
      real(c_double), intent(out), optional :: probability
      character(kind=c_char), intent(out), optional :: message(*)
      integer(c_int64_t), value :: message_size
    end function
    type(c_ptr) function causant_buffer_data(buffer) bind(c)
      import
      type(c_ptr), value :: buffer
    end function
    integer(c_int64_t) function causant_buffer_size(buffer) bind(c)
      import
      type(c_ptr), value :: buffer
    end function
    subroutine causant_buffer_free(buffer) bind(c)
      import
      type(c_ptr), value :: buffer
    end subroutine
    integer(c_int32_t) function causant_cancel_create(cancel, error) bind(c)
      import
      type(c_ptr), intent(out), optional :: cancel
      type(c_ptr), intent(out), optional :: error
    end function
    subroutine causant_cancel_set(cancel) bind(c)
      import
      type(c_ptr), value :: cancel
    end subroutine
    subroutine causant_cancel_reset(cancel) bind(c)
      import
      type(c_ptr), value :: cancel
    end subroutine
    subroutine causant_cancel_free(cancel) bind(c)
      import
      type(c_ptr), value :: cancel
    end subroutine
    integer(c_int32_t) function causant_classifier_train(pairs, labels, count, method, options, &
        classifier, error) bind(c)
      import
      type(c_ptr), intent(in), optional :: pairs(*)
      integer(c_int32_t), intent(in), optional :: labels(*)
      integer(c_int64_t), value :: count
      character(kind=c_char), intent(in), optional :: method(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: classifier
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_classifier_pretrained(name, classifier, error) bind(c)
      import
      character(kind=c_char), intent(in), optional :: name(*)
      type(c_ptr), intent(out), optional :: classifier
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_classifier_apply(classifier, pairs, count, options, &
        result, error) bind(c)
      import
      type(c_ptr), value :: classifier
      type(c_ptr), intent(in), optional :: pairs(*)
      integer(c_int64_t), value :: count
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_classifier_features(classifier, pair, options, result, &
        error) bind(c)
      import
      type(c_ptr), value :: classifier
      type(c_ptr), value :: pair
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_classifier_describe(classifier, result, error) bind(c)
      import
      type(c_ptr), value :: classifier
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_classifier_save(classifier, path, error) bind(c)
      import
      type(c_ptr), value :: classifier
      character(kind=c_char), intent(in), optional :: path(*)
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_classifier_to_bytes(classifier, bytes, error) bind(c)
      import
      type(c_ptr), value :: classifier
      type(c_ptr), intent(out), optional :: bytes
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_model_classifier(model, classifier, error) bind(c)
      import
      type(c_ptr), value :: model
      type(c_ptr), intent(out), optional :: classifier
      type(c_ptr), intent(out), optional :: error
    end function
    subroutine causant_classifier_free(classifier) bind(c)
      import
      type(c_ptr), value :: classifier
    end subroutine
    integer(c_int32_t) function causant_data_create(data, error) bind(c)
      import
      type(c_ptr), intent(out), optional :: data
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_data_append_f64(data, names, values, rows, columns, &
        row_stride, column_stride, kind, error) bind(c)
      import
      type(c_ptr), value :: data
      type(c_ptr), intent(in), optional :: names(*)
      type(c_ptr), value :: values
      integer(c_int64_t), value :: rows
      integer(c_int64_t), value :: columns
      integer(c_int64_t), value :: row_stride
      integer(c_int64_t), value :: column_stride
      integer(c_int32_t), value :: kind
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_data_append_f32(data, names, values, rows, columns, &
        row_stride, column_stride, kind, error) bind(c)
      import
      type(c_ptr), value :: data
      type(c_ptr), intent(in), optional :: names(*)
      type(c_ptr), value :: values
      integer(c_int64_t), value :: rows
      integer(c_int64_t), value :: columns
      integer(c_int64_t), value :: row_stride
      integer(c_int64_t), value :: column_stride
      integer(c_int32_t), value :: kind
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_data_append_i32(data, names, values, rows, columns, &
        row_stride, column_stride, kind, error) bind(c)
      import
      type(c_ptr), value :: data
      type(c_ptr), intent(in), optional :: names(*)
      type(c_ptr), value :: values
      integer(c_int64_t), value :: rows
      integer(c_int64_t), value :: columns
      integer(c_int64_t), value :: row_stride
      integer(c_int64_t), value :: column_stride
      integer(c_int32_t), value :: kind
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_data_append_i64(data, names, values, rows, columns, &
        row_stride, column_stride, kind, error) bind(c)
      import
      type(c_ptr), value :: data
      type(c_ptr), intent(in), optional :: names(*)
      type(c_ptr), value :: values
      integer(c_int64_t), value :: rows
      integer(c_int64_t), value :: columns
      integer(c_int64_t), value :: row_stride
      integer(c_int64_t), value :: column_stride
      integer(c_int32_t), value :: kind
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_data_append_labels(data, name, codes, rows, stride, &
        labels, label_count, kind, error) bind(c)
      import
      type(c_ptr), value :: data
      character(kind=c_char), intent(in), optional :: name(*)
      type(c_ptr), value :: codes
      integer(c_int64_t), value :: rows
      integer(c_int64_t), value :: stride
      type(c_ptr), intent(in), optional :: labels(*)
      integer(c_int64_t), value :: label_count
      integer(c_int32_t), value :: kind
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_data_append_text(data, name, cells, rows, error) bind(c)
      import
      type(c_ptr), value :: data
      character(kind=c_char), intent(in), optional :: name(*)
      type(c_ptr), intent(in), optional :: cells(*)
      integer(c_int64_t), value :: rows
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_data_select(data, positions, count, selected, error) &
        bind(c)
      import
      type(c_ptr), value :: data
      integer(c_int64_t), intent(in), optional :: positions(*)
      integer(c_int64_t), value :: count
      type(c_ptr), intent(out), optional :: selected
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_data_declare(data, options, declared, error) bind(c)
      import
      type(c_ptr), value :: data
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: declared
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_data_describe(data, result, error) bind(c)
      import
      type(c_ptr), value :: data
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int64_t) function causant_data_row_count(data) bind(c)
      import
      type(c_ptr), value :: data
    end function
    integer(c_int64_t) function causant_data_column_count(data) bind(c)
      import
      type(c_ptr), value :: data
    end function
    integer(c_int32_t) function causant_data_find(data, name, column, error) bind(c)
      import
      type(c_ptr), value :: data
      character(kind=c_char), intent(in), optional :: name(*)
      integer(c_int64_t), intent(out), optional :: column
      type(c_ptr), intent(out), optional :: error
    end function
    type(c_ptr) function causant_data_column_name(data, column) bind(c)
      import
      type(c_ptr), value :: data
      integer(c_int64_t), value :: column
    end function
    integer(c_int32_t) function causant_data_column_kind(data, column) bind(c)
      import
      type(c_ptr), value :: data
      integer(c_int64_t), value :: column
    end function
    integer(c_int64_t) function causant_data_label_count(data, column) bind(c)
      import
      type(c_ptr), value :: data
      integer(c_int64_t), value :: column
    end function
    type(c_ptr) function causant_data_label(data, column, code) bind(c)
      import
      type(c_ptr), value :: data
      integer(c_int64_t), value :: column
      integer(c_int64_t), value :: code
    end function
    integer(c_int32_t) function causant_data_values(data, column, values, stride, error) bind(c)
      import
      type(c_ptr), value :: data
      integer(c_int64_t), value :: column
      type(c_ptr), value :: values
      integer(c_int64_t), value :: stride
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int64_t) function causant_data_line(data, row) bind(c)
      import
      type(c_ptr), value :: data
      integer(c_int64_t), value :: row
    end function
    subroutine causant_data_free(data) bind(c)
      import
      type(c_ptr), value :: data
    end subroutine
    integer(c_int32_t) function causant_density_fit(data, method, options, density, error) bind(c)
      import
      type(c_ptr), value :: data
      character(kind=c_char), intent(in), optional :: method(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: density
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_density_create(method, options, density, error) bind(c)
      import
      character(kind=c_char), intent(in), optional :: method(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: density
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_density_adapt(density, source, target, options, adapted, &
        error) bind(c)
      import
      type(c_ptr), value :: density
      type(c_ptr), value :: source
      type(c_ptr), value :: target
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: adapted
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_density_condition(density, options, conditional, error) &
        bind(c)
      import
      type(c_ptr), value :: density
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: conditional
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_density_edge(density, edge, pair, error) bind(c)
      import
      type(c_ptr), value :: density
      integer(c_int64_t), value :: edge
      type(c_ptr), intent(out), optional :: pair
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int64_t) function causant_density_column_count(density) bind(c)
      import
      type(c_ptr), value :: density
    end function
    type(c_ptr) function causant_density_column_name(density, column) bind(c)
      import
      type(c_ptr), value :: density
      integer(c_int64_t), value :: column
    end function
    integer(c_int64_t) function causant_density_label_count(density, column) bind(c)
      import
      type(c_ptr), value :: density
      integer(c_int64_t), value :: column
    end function
    type(c_ptr) function causant_density_label(density, column, code) bind(c)
      import
      type(c_ptr), value :: density
      integer(c_int64_t), value :: column
      integer(c_int64_t), value :: code
    end function
    integer(c_int32_t) function causant_density_describe(density, result, error) bind(c)
      import
      type(c_ptr), value :: density
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_density_summary(density, text, error) bind(c)
      import
      type(c_ptr), value :: density
      type(c_ptr), intent(out), optional :: text
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_density_outputs(density, operation, options, result, &
        error) bind(c)
      import
      type(c_ptr), value :: density
      character(kind=c_char), intent(in), optional :: operation(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_density_apply(density, data, operation, options, values, &
        columns, row_stride, column_stride, result, error) bind(c)
      import
      type(c_ptr), value :: density
      type(c_ptr), value :: data
      character(kind=c_char), intent(in), optional :: operation(*)
      type(c_ptr), value :: options
      type(c_ptr), value :: values
      integer(c_int64_t), value :: columns
      integer(c_int64_t), value :: row_stride
      integer(c_int64_t), value :: column_stride
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_density_sample(density, rows, options, values, row_stride, &
        column_stride, result, error) bind(c)
      import
      type(c_ptr), value :: density
      integer(c_int64_t), value :: rows
      type(c_ptr), value :: options
      type(c_ptr), value :: values
      integer(c_int64_t), value :: row_stride
      integer(c_int64_t), value :: column_stride
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_density_scenario(density, options, result, error) bind(c)
      import
      type(c_ptr), value :: density
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_density_test(density, data, options, result, error) &
        bind(c)
      import
      type(c_ptr), value :: density
      type(c_ptr), value :: data
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_density_save(density, path, error) bind(c)
      import
      type(c_ptr), value :: density
      character(kind=c_char), intent(in), optional :: path(*)
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_density_to_bytes(density, bytes, error) bind(c)
      import
      type(c_ptr), value :: density
      type(c_ptr), intent(out), optional :: bytes
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_density_from_vinecopulib(json, size, density, error) &
        bind(c)
      import
      character(kind=c_char), intent(in), optional :: json(*)
      integer(c_int64_t), value :: size
      type(c_ptr), intent(out), optional :: density
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_density_to_vinecopulib(density, json, error) bind(c)
      import
      type(c_ptr), value :: density
      type(c_ptr), intent(out), optional :: json
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_model_density(model, density, error) bind(c)
      import
      type(c_ptr), value :: model
      type(c_ptr), intent(out), optional :: density
      type(c_ptr), intent(out), optional :: error
    end function
    subroutine causant_density_free(density) bind(c)
      import
      type(c_ptr), value :: density
    end subroutine
    integer(c_int32_t) function causant_dependence_measure(x, y, given, method, options, result, &
        error) bind(c)
      import
      type(c_ptr), value :: x
      type(c_ptr), value :: y
      type(c_ptr), value :: given
      character(kind=c_char), intent(in), optional :: method(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_dependence_test(x, y, given, method, options, result, &
        error) bind(c)
      import
      type(c_ptr), value :: x
      type(c_ptr), value :: y
      type(c_ptr), value :: given
      character(kind=c_char), intent(in), optional :: method(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_dependence_screen(data, method, options, result, error) &
        bind(c)
      import
      type(c_ptr), value :: data
      character(kind=c_char), intent(in), optional :: method(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_dependence_interval(x, y, given, method, options, result, &
        error) bind(c)
      import
      type(c_ptr), value :: x
      type(c_ptr), value :: y
      type(c_ptr), value :: given
      character(kind=c_char), intent(in), optional :: method(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_dependence_joint(variables, count, method, options, &
        result, error) bind(c)
      import
      type(c_ptr), intent(in), optional :: variables(*)
      integer(c_int64_t), value :: count
      character(kind=c_char), intent(in), optional :: method(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_dependence_select(data, method, options, result, error) &
        bind(c)
      import
      type(c_ptr), value :: data
      character(kind=c_char), intent(in), optional :: method(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_direction_pair(x, y, method, options, result, error) &
        bind(c)
      import
      type(c_ptr), value :: x
      type(c_ptr), value :: y
      character(kind=c_char), intent(in), optional :: method(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_direction_pairs(pairs, count, method, options, result, &
        error) bind(c)
      import
      type(c_ptr), intent(in), optional :: pairs(*)
      integer(c_int64_t), value :: count
      character(kind=c_char), intent(in), optional :: method(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_direction_table(data, method, options, result, error) &
        bind(c)
      import
      type(c_ptr), value :: data
      character(kind=c_char), intent(in), optional :: method(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_direction_time(series, method, options, result, error) &
        bind(c)
      import
      type(c_ptr), value :: series
      character(kind=c_char), intent(in), optional :: method(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_direction_generate(recipe, options, pair, error) bind(c)
      import
      character(kind=c_char), intent(in), optional :: recipe(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: pair
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_graph_adjustment(graph, x, y, options, result, error) &
        bind(c)
      import
      type(c_ptr), value :: graph
      character(kind=c_char), intent(in), optional :: x(*)
      character(kind=c_char), intent(in), optional :: y(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_effect_estimate(data, x, y, method, options, result, &
        error) bind(c)
      import
      type(c_ptr), value :: data
      character(kind=c_char), intent(in), optional :: x(*)
      character(kind=c_char), intent(in), optional :: y(*)
      character(kind=c_char), intent(in), optional :: method(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_error_status(error) bind(c)
      import
      type(c_ptr), value :: error
    end function
    type(c_ptr) function causant_error_message(error) bind(c)
      import
      type(c_ptr), value :: error
    end function
    subroutine causant_error_free(error) bind(c)
      import
      type(c_ptr), value :: error
    end subroutine
    type(c_ptr) function causant_status_name(status) bind(c)
      import
      integer(c_int32_t), value :: status
    end function
    integer(c_int32_t) function causant_graph_discover(data, method, options, graph, error) &
        bind(c)
      import
      type(c_ptr), value :: data
      character(kind=c_char), intent(in), optional :: method(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: graph
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int64_t) function causant_graph_node_count(graph) bind(c)
      import
      type(c_ptr), value :: graph
    end function
    type(c_ptr) function causant_graph_node_name(graph, node) bind(c)
      import
      type(c_ptr), value :: graph
      integer(c_int64_t), value :: node
    end function
    integer(c_int64_t) function causant_graph_edge_count(graph) bind(c)
      import
      type(c_ptr), value :: graph
    end function
    integer(c_int32_t) function causant_graph_edge(graph, edge, from, mark, to, error) bind(c)
      import
      type(c_ptr), value :: graph
      integer(c_int64_t), value :: edge
      integer(c_int64_t), intent(out), optional :: from
      type(c_ptr), intent(out), optional :: mark
      integer(c_int64_t), intent(out), optional :: to
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_graph_describe(graph, result, error) bind(c)
      import
      type(c_ptr), value :: graph
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_result_graph(result, key, graph, error) bind(c)
      import
      type(c_ptr), value :: result
      character(kind=c_char), intent(in), optional :: key(*)
      type(c_ptr), intent(out), optional :: graph
      type(c_ptr), intent(out), optional :: error
    end function
    subroutine causant_graph_free(graph) bind(c)
      import
      type(c_ptr), value :: graph
    end subroutine
    integer(c_int32_t) function causant_graph_create(nodes, node_count, from, marks, to, &
        edge_count, kind, graph, error) bind(c)
      import
      type(c_ptr), intent(in), optional :: nodes(*)
      integer(c_int64_t), value :: node_count
      integer(c_int64_t), intent(in), optional :: from(*)
      type(c_ptr), intent(in), optional :: marks(*)
      integer(c_int64_t), intent(in), optional :: to(*)
      integer(c_int64_t), value :: edge_count
      character(kind=c_char), intent(in), optional :: kind(*)
      type(c_ptr), intent(out), optional :: graph
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_graph_read(path, graph, error) bind(c)
      import
      character(kind=c_char), intent(in), optional :: path(*)
      type(c_ptr), intent(out), optional :: graph
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_graph_parse(text, size, graph, error) bind(c)
      import
      character(kind=c_char), intent(in), optional :: text(*)
      integer(c_int64_t), value :: size
      type(c_ptr), intent(out), optional :: graph
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_graph_to_text(graph, format, text, error) bind(c)
      import
      type(c_ptr), value :: graph
      character(kind=c_char), intent(in), optional :: format(*)
      type(c_ptr), intent(out), optional :: text
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_graph_write(graph, path, format, error) bind(c)
      import
      type(c_ptr), value :: graph
      character(kind=c_char), intent(in), optional :: path(*)
      character(kind=c_char), intent(in), optional :: format(*)
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_graph_convert(graph, kind, options, converted, error) &
        bind(c)
      import
      type(c_ptr), value :: graph
      character(kind=c_char), intent(in), optional :: kind(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: converted
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_graph_separated(graph, x, x_count, y, y_count, given, &
        given_count, separated, error) bind(c)
      import
      type(c_ptr), value :: graph
      type(c_ptr), intent(in), optional :: x(*)
      integer(c_int64_t), value :: x_count
      type(c_ptr), intent(in), optional :: y(*)
      integer(c_int64_t), value :: y_count
      type(c_ptr), intent(in), optional :: given(*)
      integer(c_int64_t), value :: given_count
      integer(c_int32_t), intent(out), optional :: separated
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_graph_compare(graph, truth, result, error) bind(c)
      import
      type(c_ptr), value :: graph
      type(c_ptr), value :: truth
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_options_set_graph(options, key, graph, error) bind(c)
      import
      type(c_ptr), value :: options
      character(kind=c_char), intent(in), optional :: key(*)
      type(c_ptr), value :: graph
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_graph_bootstrap(data, method, options, result, error) &
        bind(c)
      import
      type(c_ptr), value :: data
      character(kind=c_char), intent(in), optional :: method(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_graph_check(graph, data, options, result, error) bind(c)
      import
      type(c_ptr), value :: graph
      type(c_ptr), value :: data
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_kernel_create(formula, options, kernel, error) bind(c)
      import
      character(kind=c_char), intent(in), optional :: formula(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: kernel
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_kernel_from_callback(callback, user, release, kernel, &
        error) bind(c)
      import
      procedure(causant_kernel_callback), optional :: callback
      type(c_ptr), value :: user
      procedure(causant_release), optional :: release
      type(c_ptr), intent(out), optional :: kernel
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_kernel_fit(kernel, x, options, fitted, error) bind(c)
      import
      type(c_ptr), value :: kernel
      type(c_ptr), value :: x
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: fitted
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_kernel_describe(kernel, result, error) bind(c)
      import
      type(c_ptr), value :: kernel
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_kernel_gram(kernel, x, y, options, values, row_stride, &
        column_stride, error) bind(c)
      import
      type(c_ptr), value :: kernel
      type(c_ptr), value :: x
      type(c_ptr), value :: y
      type(c_ptr), value :: options
      type(c_ptr), value :: values
      integer(c_int64_t), value :: row_stride
      integer(c_int64_t), value :: column_stride
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_kernel_features(kernel, x, count, options, values, &
        row_stride, column_stride, error) bind(c)
      import
      type(c_ptr), value :: kernel
      type(c_ptr), value :: x
      integer(c_int64_t), value :: count
      type(c_ptr), value :: options
      type(c_ptr), value :: values
      integer(c_int64_t), value :: row_stride
      integer(c_int64_t), value :: column_stride
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_kernel_mean_features(kernel, x, count, options, values, &
        stride, error) bind(c)
      import
      type(c_ptr), value :: kernel
      type(c_ptr), value :: x
      integer(c_int64_t), value :: count
      type(c_ptr), value :: options
      type(c_ptr), value :: values
      integer(c_int64_t), value :: stride
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_kernel_embedding(kernel, x, at, options, values, stride, &
        error) bind(c)
      import
      type(c_ptr), value :: kernel
      type(c_ptr), value :: x
      type(c_ptr), value :: at
      type(c_ptr), value :: options
      type(c_ptr), value :: values
      integer(c_int64_t), value :: stride
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_options_set_kernel(options, key, kernel, error) bind(c)
      import
      type(c_ptr), value :: options
      character(kind=c_char), intent(in), optional :: key(*)
      type(c_ptr), value :: kernel
      type(c_ptr), intent(out), optional :: error
    end function
    subroutine causant_kernel_free(kernel) bind(c)
      import
      type(c_ptr), value :: kernel
    end subroutine
    integer(c_int32_t) function causant_knowledge_create(knowledge, error) bind(c)
      import
      type(c_ptr), intent(out), optional :: knowledge
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_knowledge_read(path, knowledge, error) bind(c)
      import
      character(kind=c_char), intent(in), optional :: path(*)
      type(c_ptr), intent(out), optional :: knowledge
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_knowledge_parse(text, size, knowledge, error) bind(c)
      import
      character(kind=c_char), intent(in), optional :: text(*)
      integer(c_int64_t), value :: size
      type(c_ptr), intent(out), optional :: knowledge
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_knowledge_require(knowledge, cause, effect, error) bind(c)
      import
      type(c_ptr), value :: knowledge
      character(kind=c_char), intent(in), optional :: cause(*)
      character(kind=c_char), intent(in), optional :: effect(*)
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_knowledge_forbid(knowledge, cause, effect, error) bind(c)
      import
      type(c_ptr), value :: knowledge
      character(kind=c_char), intent(in), optional :: cause(*)
      character(kind=c_char), intent(in), optional :: effect(*)
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_knowledge_add_tier(knowledge, names, count, sealed, error) &
        bind(c)
      import
      type(c_ptr), value :: knowledge
      type(c_ptr), intent(in), optional :: names(*)
      integer(c_int64_t), value :: count
      integer(c_int32_t), value :: sealed
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_knowledge_describe(knowledge, result, error) bind(c)
      import
      type(c_ptr), value :: knowledge
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_options_set_knowledge(options, key, knowledge, error) &
        bind(c)
      import
      type(c_ptr), value :: options
      character(kind=c_char), intent(in), optional :: key(*)
      type(c_ptr), value :: knowledge
      type(c_ptr), intent(out), optional :: error
    end function
    subroutine causant_knowledge_free(knowledge) bind(c)
      import
      type(c_ptr), value :: knowledge
    end subroutine
    type(c_ptr) function causant_library_version() bind(c)
      import
    end function
    integer(c_int32_t) function causant_library_describe(result, error) bind(c)
      import
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_library_methods(result, error) bind(c)
      import
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_model_load(path, model, error) bind(c)
      import
      character(kind=c_char), intent(in), optional :: path(*)
      type(c_ptr), intent(out), optional :: model
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_model_from_bytes(bytes, size, model, error) bind(c)
      import
      character(kind=c_char), intent(in), optional :: bytes(*)
      integer(c_int64_t), value :: size
      type(c_ptr), intent(out), optional :: model
      type(c_ptr), intent(out), optional :: error
    end function
    type(c_ptr) function causant_model_kind(model) bind(c)
      import
      type(c_ptr), value :: model
    end function
    subroutine causant_model_free(model) bind(c)
      import
      type(c_ptr), value :: model
    end subroutine
    integer(c_int32_t) function causant_monitor_fit(reference, method, options, monitor, error) &
        bind(c)
      import
      type(c_ptr), value :: reference
      character(kind=c_char), intent(in), optional :: method(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: monitor
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_monitor_feed(monitor, row, count, stride, alarm, error) &
        bind(c)
      import
      type(c_ptr), value :: monitor
      type(c_ptr), value :: row
      integer(c_int64_t), value :: count
      integer(c_int64_t), value :: stride
      integer(c_int32_t), intent(out), optional :: alarm
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_monitor_feed_data(monitor, data, options, result, error) &
        bind(c)
      import
      type(c_ptr), value :: monitor
      type(c_ptr), value :: data
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    subroutine causant_monitor_reset(monitor) bind(c)
      import
      type(c_ptr), value :: monitor
    end subroutine
    real(c_double) function causant_monitor_score(monitor) bind(c)
      import
      type(c_ptr), value :: monitor
    end function
    integer(c_int64_t) function causant_monitor_change_count(monitor) bind(c)
      import
      type(c_ptr), value :: monitor
    end function
    integer(c_int32_t) function causant_monitor_change(monitor, change, x, y, score, error) &
        bind(c)
      import
      type(c_ptr), value :: monitor
      integer(c_int64_t), value :: change
      integer(c_int64_t), intent(out), optional :: x
      integer(c_int64_t), intent(out), optional :: y
      real(c_double), intent(out), optional :: score
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int64_t) function causant_monitor_row_count(monitor) bind(c)
      import
      type(c_ptr), value :: monitor
    end function
    integer(c_int64_t) function causant_monitor_skipped_count(monitor) bind(c)
      import
      type(c_ptr), value :: monitor
    end function
    integer(c_int64_t) function causant_monitor_alarm_count(monitor) bind(c)
      import
      type(c_ptr), value :: monitor
    end function
    integer(c_int64_t) function causant_monitor_column_count(monitor) bind(c)
      import
      type(c_ptr), value :: monitor
    end function
    type(c_ptr) function causant_monitor_column_name(monitor, column) bind(c)
      import
      type(c_ptr), value :: monitor
      integer(c_int64_t), value :: column
    end function
    integer(c_int64_t) function causant_monitor_label_count(monitor, column) bind(c)
      import
      type(c_ptr), value :: monitor
      integer(c_int64_t), value :: column
    end function
    type(c_ptr) function causant_monitor_label(monitor, column, code) bind(c)
      import
      type(c_ptr), value :: monitor
      integer(c_int64_t), value :: column
      integer(c_int64_t), value :: code
    end function
    integer(c_int32_t) function causant_monitor_describe(monitor, result, error) bind(c)
      import
      type(c_ptr), value :: monitor
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_monitor_save(monitor, path, error) bind(c)
      import
      type(c_ptr), value :: monitor
      character(kind=c_char), intent(in), optional :: path(*)
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_monitor_to_bytes(monitor, bytes, error) bind(c)
      import
      type(c_ptr), value :: monitor
      type(c_ptr), intent(out), optional :: bytes
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_model_monitor(model, monitor, error) bind(c)
      import
      type(c_ptr), value :: model
      type(c_ptr), intent(out), optional :: monitor
      type(c_ptr), intent(out), optional :: error
    end function
    subroutine causant_monitor_free(monitor) bind(c)
      import
      type(c_ptr), value :: monitor
    end subroutine
    integer(c_int32_t) function causant_options_create(options, error) bind(c)
      import
      type(c_ptr), intent(out), optional :: options
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_options_set_integer(options, key, value, error) bind(c)
      import
      type(c_ptr), value :: options
      character(kind=c_char), intent(in), optional :: key(*)
      integer(c_int64_t), value :: value
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_options_set_real(options, key, value, error) bind(c)
      import
      type(c_ptr), value :: options
      character(kind=c_char), intent(in), optional :: key(*)
      real(c_double), value :: value
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_options_set_text(options, key, value, error) bind(c)
      import
      type(c_ptr), value :: options
      character(kind=c_char), intent(in), optional :: key(*)
      character(kind=c_char), intent(in), optional :: value(*)
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_options_set_integers(options, key, values, count, error) &
        bind(c)
      import
      type(c_ptr), value :: options
      character(kind=c_char), intent(in), optional :: key(*)
      integer(c_int64_t), intent(in), optional :: values(*)
      integer(c_int64_t), value :: count
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_options_set_reals(options, key, values, count, error) &
        bind(c)
      import
      type(c_ptr), value :: options
      character(kind=c_char), intent(in), optional :: key(*)
      real(c_double), intent(in), optional :: values(*)
      integer(c_int64_t), value :: count
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_options_set_texts(options, key, values, count, error) &
        bind(c)
      import
      type(c_ptr), value :: options
      character(kind=c_char), intent(in), optional :: key(*)
      type(c_ptr), intent(in), optional :: values(*)
      integer(c_int64_t), value :: count
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_options_parse(options, text, error) bind(c)
      import
      type(c_ptr), value :: options
      character(kind=c_char), intent(in), optional :: text(*)
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_options_set_cancel(options, cancel, error) bind(c)
      import
      type(c_ptr), value :: options
      type(c_ptr), value :: cancel
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_options_set_progress(options, callback, user, release, &
        error) bind(c)
      import
      type(c_ptr), value :: options
      procedure(causant_progress), optional :: callback
      type(c_ptr), value :: user
      procedure(causant_release), optional :: release
      type(c_ptr), intent(out), optional :: error
    end function
    subroutine causant_options_free(options) bind(c)
      import
      type(c_ptr), value :: options
    end subroutine
    integer(c_int32_t) function causant_predictor_fit(x, y, method, options, predictor, error) &
        bind(c)
      import
      type(c_ptr), value :: x
      type(c_ptr), value :: y
      character(kind=c_char), intent(in), optional :: method(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: predictor
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_predictor_distil(x, y, privileged, soft_labels, teacher, &
        method, options, student, error) bind(c)
      import
      type(c_ptr), value :: x
      type(c_ptr), value :: y
      type(c_ptr), value :: privileged
      type(c_ptr), value :: soft_labels
      type(c_ptr), value :: teacher
      character(kind=c_char), intent(in), optional :: method(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: student
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_predictor_describe(predictor, result, error) bind(c)
      import
      type(c_ptr), value :: predictor
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_predictor_outputs(predictor, operation, options, result, &
        error) bind(c)
      import
      type(c_ptr), value :: predictor
      character(kind=c_char), intent(in), optional :: operation(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_predictor_apply(predictor, data, operation, options, &
        values, columns, row_stride, column_stride, result, error) bind(c)
      import
      type(c_ptr), value :: predictor
      type(c_ptr), value :: data
      character(kind=c_char), intent(in), optional :: operation(*)
      type(c_ptr), value :: options
      type(c_ptr), value :: values
      integer(c_int64_t), value :: columns
      integer(c_int64_t), value :: row_stride
      integer(c_int64_t), value :: column_stride
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_predictor_save(predictor, path, error) bind(c)
      import
      type(c_ptr), value :: predictor
      character(kind=c_char), intent(in), optional :: path(*)
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_predictor_to_bytes(predictor, bytes, error) bind(c)
      import
      type(c_ptr), value :: predictor
      type(c_ptr), intent(out), optional :: bytes
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_model_predictor(model, predictor, error) bind(c)
      import
      type(c_ptr), value :: model
      type(c_ptr), intent(out), optional :: predictor
      type(c_ptr), intent(out), optional :: error
    end function
    subroutine causant_predictor_free(predictor) bind(c)
      import
      type(c_ptr), value :: predictor
    end subroutine
    integer(c_int32_t) function causant_data_read(path, options, data, error) bind(c)
      import
      character(kind=c_char), intent(in), optional :: path(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: data
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_reader_open(path, options, reader, error) bind(c)
      import
      character(kind=c_char), intent(in), optional :: path(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: reader
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_reader_next(reader, most_rows, batch, error) bind(c)
      import
      type(c_ptr), value :: reader
      integer(c_int64_t), value :: most_rows
      type(c_ptr), intent(out), optional :: batch
      type(c_ptr), intent(out), optional :: error
    end function
    subroutine causant_reader_free(reader) bind(c)
      import
      type(c_ptr), value :: reader
    end subroutine
    integer(c_int64_t) function causant_result_key_count(result) bind(c)
      import
      type(c_ptr), value :: result
    end function
    type(c_ptr) function causant_result_key(result, index) bind(c)
      import
      type(c_ptr), value :: result
      integer(c_int64_t), value :: index
    end function
    integer(c_int32_t) function causant_result_type(result, key, type, error) bind(c)
      import
      type(c_ptr), value :: result
      character(kind=c_char), intent(in), optional :: key(*)
      integer(c_int32_t), intent(out), optional :: type
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_result_shape(result, key, rows, columns, error) bind(c)
      import
      type(c_ptr), value :: result
      character(kind=c_char), intent(in), optional :: key(*)
      integer(c_int64_t), intent(out), optional :: rows
      integer(c_int64_t), intent(out), optional :: columns
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_result_integer(result, key, value, error) bind(c)
      import
      type(c_ptr), value :: result
      character(kind=c_char), intent(in), optional :: key(*)
      integer(c_int64_t), intent(out), optional :: value
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_result_real(result, key, value, error) bind(c)
      import
      type(c_ptr), value :: result
      character(kind=c_char), intent(in), optional :: key(*)
      real(c_double), intent(out), optional :: value
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_result_text(result, key, value, error) bind(c)
      import
      type(c_ptr), value :: result
      character(kind=c_char), intent(in), optional :: key(*)
      type(c_ptr), intent(out), optional :: value
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_result_integers(result, key, values, count, error) bind(c)
      import
      type(c_ptr), value :: result
      character(kind=c_char), intent(in), optional :: key(*)
      type(c_ptr), intent(out), optional :: values
      integer(c_int64_t), intent(out), optional :: count
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_result_reals(result, key, values, count, error) bind(c)
      import
      type(c_ptr), value :: result
      character(kind=c_char), intent(in), optional :: key(*)
      type(c_ptr), intent(out), optional :: values
      integer(c_int64_t), intent(out), optional :: count
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_result_text_at(result, key, index, value, error) bind(c)
      import
      type(c_ptr), value :: result
      character(kind=c_char), intent(in), optional :: key(*)
      integer(c_int64_t), value :: index
      type(c_ptr), intent(out), optional :: value
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_result_inner(result, key, inner, error) bind(c)
      import
      type(c_ptr), value :: result
      character(kind=c_char), intent(in), optional :: key(*)
      type(c_ptr), intent(out), optional :: inner
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int64_t) function causant_result_warning_count(result) bind(c)
      import
      type(c_ptr), value :: result
    end function
    type(c_ptr) function causant_result_warning(result, index) bind(c)
      import
      type(c_ptr), value :: result
      integer(c_int64_t), value :: index
    end function
    integer(c_int32_t) function causant_result_to_json(result, json, error) bind(c)
      import
      type(c_ptr), value :: result
      type(c_ptr), intent(out), optional :: json
      type(c_ptr), intent(out), optional :: error
    end function
    subroutine causant_result_free(result) bind(c)
      import
      type(c_ptr), value :: result
    end subroutine
    integer(c_int32_t) function causant_samples_test(samples, count, method, options, result, &
        error) bind(c)
      import
      type(c_ptr), intent(in), optional :: samples(*)
      integer(c_int64_t), value :: count
      character(kind=c_char), intent(in), optional :: method(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_samples_witness(samples, count, at, method, options, &
        result, error) bind(c)
      import
      type(c_ptr), intent(in), optional :: samples(*)
      integer(c_int64_t), value :: count
      type(c_ptr), value :: at
      character(kind=c_char), intent(in), optional :: method(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_sem_parse(equations, sem, error) bind(c)
      import
      character(kind=c_char), intent(in), optional :: equations(*)
      type(c_ptr), intent(out), optional :: sem
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_sem_create(method, options, sem, error) bind(c)
      import
      character(kind=c_char), intent(in), optional :: method(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: sem
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_sem_fit(data, method, options, sem, error) bind(c)
      import
      type(c_ptr), value :: data
      character(kind=c_char), intent(in), optional :: method(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: sem
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_sem_intervene(sem, equations, intervened, error) bind(c)
      import
      type(c_ptr), value :: sem
      character(kind=c_char), intent(in), optional :: equations(*)
      type(c_ptr), intent(out), optional :: intervened
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_sem_sample(sem, rows, options, sample, error) bind(c)
      import
      type(c_ptr), value :: sem
      integer(c_int64_t), value :: rows
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: sample
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_sem_counterfactual(sem, data, options, counterfactual, &
        error) bind(c)
      import
      type(c_ptr), value :: sem
      type(c_ptr), value :: data
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: counterfactual
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_sem_graph(sem, graph, error) bind(c)
      import
      type(c_ptr), value :: sem
      type(c_ptr), intent(out), optional :: graph
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_sem_describe(sem, result, error) bind(c)
      import
      type(c_ptr), value :: sem
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_sem_summary(sem, text, error) bind(c)
      import
      type(c_ptr), value :: sem
      type(c_ptr), intent(out), optional :: text
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_sem_save(sem, path, error) bind(c)
      import
      type(c_ptr), value :: sem
      character(kind=c_char), intent(in), optional :: path(*)
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_sem_to_bytes(sem, bytes, error) bind(c)
      import
      type(c_ptr), value :: sem
      type(c_ptr), intent(out), optional :: bytes
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_model_sem(model, sem, error) bind(c)
      import
      type(c_ptr), value :: model
      type(c_ptr), intent(out), optional :: sem
      type(c_ptr), intent(out), optional :: error
    end function
    subroutine causant_sem_free(sem) bind(c)
      import
      type(c_ptr), value :: sem
    end subroutine
    integer(c_int32_t) function causant_series_granger(cause, effect, given, index, method, &
        options, result, error) bind(c)
      import
      type(c_ptr), value :: cause
      type(c_ptr), value :: effect
      type(c_ptr), value :: given
      type(c_ptr), value :: index
      character(kind=c_char), intent(in), optional :: method(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_series_test(x, y, index, method, options, result, error) &
        bind(c)
      import
      type(c_ptr), value :: x
      type(c_ptr), value :: y
      type(c_ptr), value :: index
      character(kind=c_char), intent(in), optional :: method(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_sketch_plan(pilot, options, sketch, error) bind(c)
      import
      type(c_ptr), value :: pilot
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: sketch
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_sketch_read(reader, plan, options, sketch, error) bind(c)
      import
      type(c_ptr), value :: reader
      type(c_ptr), value :: plan
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: sketch
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_sketch_empty(sketch, empty, error) bind(c)
      import
      type(c_ptr), value :: sketch
      type(c_ptr), intent(out), optional :: empty
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_sketch_copy(sketch, copy, error) bind(c)
      import
      type(c_ptr), value :: sketch
      type(c_ptr), intent(out), optional :: copy
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_sketch_add(sketch, batch, options, error) bind(c)
      import
      type(c_ptr), value :: sketch
      type(c_ptr), value :: batch
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_sketch_merge(sketch, other, error) bind(c)
      import
      type(c_ptr), value :: sketch
      type(c_ptr), value :: other
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int64_t) function causant_sketch_row_count(sketch) bind(c)
      import
      type(c_ptr), value :: sketch
    end function
    integer(c_int32_t) function causant_sketch_describe(sketch, result, error) bind(c)
      import
      type(c_ptr), value :: sketch
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_sketch_moments(sketch, result, error) bind(c)
      import
      type(c_ptr), value :: sketch
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_sketch_measure(sketch, x, x_count, y, y_count, given, &
        given_count, method, options, result, error) bind(c)
      import
      type(c_ptr), value :: sketch
      type(c_ptr), intent(in), optional :: x(*)
      integer(c_int64_t), value :: x_count
      type(c_ptr), intent(in), optional :: y(*)
      integer(c_int64_t), value :: y_count
      type(c_ptr), intent(in), optional :: given(*)
      integer(c_int64_t), value :: given_count
      character(kind=c_char), intent(in), optional :: method(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_sketch_test(sketch, x, x_count, y, y_count, given, &
        given_count, method, options, result, error) bind(c)
      import
      type(c_ptr), value :: sketch
      type(c_ptr), intent(in), optional :: x(*)
      integer(c_int64_t), value :: x_count
      type(c_ptr), intent(in), optional :: y(*)
      integer(c_int64_t), value :: y_count
      type(c_ptr), intent(in), optional :: given(*)
      integer(c_int64_t), value :: given_count
      character(kind=c_char), intent(in), optional :: method(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_sketch_screen(sketch, method, options, result, error) &
        bind(c)
      import
      type(c_ptr), value :: sketch
      character(kind=c_char), intent(in), optional :: method(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_sketch_two_sample(x, y, method, options, result, error) &
        bind(c)
      import
      type(c_ptr), value :: x
      type(c_ptr), value :: y
      character(kind=c_char), intent(in), optional :: method(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_sketch_discover(sketch, method, options, graph, error) &
        bind(c)
      import
      type(c_ptr), value :: sketch
      character(kind=c_char), intent(in), optional :: method(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: graph
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_sketch_analyze(sketch, options, result, error) bind(c)
      import
      type(c_ptr), value :: sketch
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_sketch_transform(sketch, method, options, transform, &
        error) bind(c)
      import
      type(c_ptr), value :: sketch
      character(kind=c_char), intent(in), optional :: method(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: transform
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_sketch_predictor(sketch, method, options, predictor, &
        error) bind(c)
      import
      type(c_ptr), value :: sketch
      character(kind=c_char), intent(in), optional :: method(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: predictor
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_sketch_save(sketch, path, error) bind(c)
      import
      type(c_ptr), value :: sketch
      character(kind=c_char), intent(in), optional :: path(*)
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_sketch_to_bytes(sketch, bytes, error) bind(c)
      import
      type(c_ptr), value :: sketch
      type(c_ptr), intent(out), optional :: bytes
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_model_sketch(model, sketch, error) bind(c)
      import
      type(c_ptr), value :: model
      type(c_ptr), intent(out), optional :: sketch
      type(c_ptr), intent(out), optional :: error
    end function
    subroutine causant_sketch_free(sketch) bind(c)
      import
      type(c_ptr), value :: sketch
    end subroutine
    integer(c_int32_t) function causant_transform_fit(x, y, method, options, transform, error) &
        bind(c)
      import
      type(c_ptr), value :: x
      type(c_ptr), value :: y
      character(kind=c_char), intent(in), optional :: method(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: transform
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int64_t) function causant_transform_component_count(transform) bind(c)
      import
      type(c_ptr), value :: transform
    end function
    integer(c_int32_t) function causant_transform_describe(transform, result, error) bind(c)
      import
      type(c_ptr), value :: transform
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_transform_outputs(transform, operation, options, result, &
        error) bind(c)
      import
      type(c_ptr), value :: transform
      character(kind=c_char), intent(in), optional :: operation(*)
      type(c_ptr), value :: options
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_transform_apply(transform, data, operation, options, &
        values, columns, row_stride, column_stride, result, error) bind(c)
      import
      type(c_ptr), value :: transform
      type(c_ptr), value :: data
      character(kind=c_char), intent(in), optional :: operation(*)
      type(c_ptr), value :: options
      type(c_ptr), value :: values
      integer(c_int64_t), value :: columns
      integer(c_int64_t), value :: row_stride
      integer(c_int64_t), value :: column_stride
      type(c_ptr), intent(out), optional :: result
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_transform_save(transform, path, error) bind(c)
      import
      type(c_ptr), value :: transform
      character(kind=c_char), intent(in), optional :: path(*)
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_transform_to_bytes(transform, bytes, error) bind(c)
      import
      type(c_ptr), value :: transform
      type(c_ptr), intent(out), optional :: bytes
      type(c_ptr), intent(out), optional :: error
    end function
    integer(c_int32_t) function causant_model_transform(model, transform, error) bind(c)
      import
      type(c_ptr), value :: model
      type(c_ptr), intent(out), optional :: transform
      type(c_ptr), intent(out), optional :: error
    end function
    subroutine causant_transform_free(transform) bind(c)
      import
      type(c_ptr), value :: transform
    end subroutine
  end interface
end module
