! Copulas, vines and other densities (density.h).
module causant_density_module
  use causant_c
  use causant_calls_module
  use causant_data_module
  use causant_handles_module
  use causant_layouts_module
  use causant_model_module
  use causant_result_module
  use causant_texts_module
  implicit none
  private
  public :: causant_density

  !> A distribution of a table's rows. The operations of `apply` are "log_density", "cdf",
  !> "rosenblatt", "predict" and others.
  type, extends(applicable) :: causant_density
  contains
    procedure, nopass :: list_functions
    procedure :: fit, create, from_vinecopulib, adapt, condition, edge
    procedure :: column_count, names, labels, summary, to_vinecopulib, sample, scenario, test
    procedure, private :: assign_density
    generic :: assignment(=) => assign_density
  end type

contains

  impure elemental subroutine assign_density(self, other)
    class(causant_density), intent(inout) :: self
    class(causant_density), intent(in) :: other

    call share(self, other)
  end subroutine

  subroutine list_functions(functions)
    type(c_functions), intent(inout) :: functions

    functions%free => causant_density_free
    functions%describe => causant_density_describe
    functions%save => causant_density_save
    functions%to_bytes => causant_density_to_bytes
    functions%take => causant_model_density
    functions%outputs => causant_density_outputs
    functions%apply => causant_density_apply
  end subroutine

  !> By default, empirical margins and a vine.
  subroutine fit(self, data, method, options, stat, errmsg)
    class(causant_density), intent(inout) :: self
    type(causant_data), intent(in) :: data
    character(*), intent(in), optional :: method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options, method)) &
      c%status = causant_density_fit(raw(data), c%method, c%options, c%made, c%error)
    call c%give(self, stat, errmsg)
  end subroutine

  !> A copula from the parameters in its options: "pair", "vine", "gaussian" or "student".
  subroutine create(self, method, options, stat, errmsg)
    class(causant_density), intent(inout) :: self
    character(*), intent(in), optional :: method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options, method)) &
      c%status = causant_density_create(c%method, c%options, c%made, c%error)
    call c%give(self, stat, errmsg)
  end subroutine

  subroutine from_vinecopulib(self, json, stat, errmsg)
    class(causant_density), intent(inout) :: self
    character(*), intent(in) :: json
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    c%status = causant_density_from_vinecopulib(json, len(json, c_int64_t), c%made, c%error)
    call c%give(self, stat, errmsg)
  end subroutine

  !> Refits the parts that differ between `source`, which the vine was fitted to, and `target`.
  subroutine adapt(self, source, target, adapted, options, stat, errmsg)
    class(causant_density), intent(in) :: self
    type(causant_data), intent(in) :: source, target
    type(causant_density), intent(inout) :: adapted
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options)) &
      c%status = causant_density_adapt(raw(self), raw(source), raw(target), c%options, c%made, &
          c%error)
    call c%give(adapted, stat, errmsg)
  end subroutine

  !> Of a normal distribution or a mixture: that of the other columns, under the option `given`.
  subroutine condition(self, conditional, options, stat, errmsg)
    class(causant_density), intent(in) :: self
    type(causant_density), intent(inout) :: conditional
    class(*), intent(in) :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options)) &
      c%status = causant_density_condition(raw(self), c%options, c%made, c%error)
    call c%give(conditional, stat, errmsg)
  end subroutine

  !> The pair copula in this row of the description's table `edges`.
  subroutine edge(self, row, pair, stat, errmsg)
    class(causant_density), intent(in) :: self
    integer, intent(in) :: row
    type(causant_density), intent(inout) :: pair
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    c%status = causant_density_edge(raw(self), row - 1_c_int64_t, c%made, c%error)
    call c%give(pair, stat, errmsg)
  end subroutine

  integer function column_count(self)
    class(causant_density), intent(in) :: self

    column_count = int(causant_density_column_count(raw(self)))
  end function

  subroutine names(self, texts)
    class(causant_density), intent(in) :: self
    character(:), allocatable, intent(out) :: texts(:)
    integer(c_int64_t) :: j

    call from_c([(causant_density_column_name(raw(self), j), j = 0, self%column_count() - 1)], &
        texts)
  end subroutine

  !> In the order of their codes; none if the column holds numbers.
  subroutine labels(self, column, texts)
    class(causant_density), intent(in) :: self
    integer, intent(in) :: column
    character(:), allocatable, intent(out) :: texts(:)
    integer(c_int64_t) :: code, count

    count = causant_density_label_count(raw(self), column - 1_c_int64_t)
    call from_c([(causant_density_label(raw(self), column - 1_c_int64_t, code), code = 0, &
        count - 1)], texts)
  end subroutine

  !> Its fitted parts, for people.
  subroutine summary(self, text, stat, errmsg)
    class(causant_density), intent(in) :: self
    character(:), allocatable, intent(out) :: text
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    c%status = causant_density_summary(raw(self), c%made, c%error)
    call c%give_text(text, stat, errmsg)
  end subroutine

  subroutine to_vinecopulib(self, json, stat, errmsg)
    class(causant_density), intent(in) :: self
    character(:), allocatable, intent(out) :: json
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    c%status = causant_density_to_vinecopulib(raw(self), c%made, c%error)
    call c%give_text(json, stat, errmsg)
  end subroutine

  !> Draws each row of `values`. `result` gets `exact`, `effective_sample_size` and the warnings.
  subroutine sample(self, values, result, options, stat, errmsg)
    class(causant_density), intent(in) :: self
    real(c_double), intent(inout), target :: values(..)
    type(causant_result), intent(inout) :: result
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(layout) :: out
    type(c_call) :: c

    call c%require_filled(self, 'the density')
    call find_output(c, values, out, columns=causant_density_column_count(raw(self)))
    if (c%ready(options)) &
      c%status = causant_density_sample(raw(self), out%rows, c%options, out%first, out%row_stride, &
          out%column_stride, c%made, c%error)
    call c%give(result, stat, errmsg)
  end subroutine

  !> The `probability` of the given intervals, and under them a weighted sum's `mean` and
  !> `quantile`.
  subroutine scenario(self, result, options, stat, errmsg)
    class(causant_density), intent(in) :: self
    type(causant_result), intent(inout) :: result
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options)) c%status = causant_density_scenario(raw(self), c%options, c%made, c%error)
    call c%give(result, stat, errmsg)
  end subroutine

  !> Tests whether the rows come from a pair copula's family.
  subroutine test(self, data, result, options, stat, errmsg)
    class(causant_density), intent(in) :: self
    type(causant_data), intent(in) :: data
    type(causant_result), intent(inout) :: result
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options)) &
      c%status = causant_density_test(raw(self), raw(data), c%options, c%made, c%error)
    call c%give(result, stat, errmsg)
  end subroutine
end module
