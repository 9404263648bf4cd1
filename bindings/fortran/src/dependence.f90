! Measures and tests on tables (analyze.h, dependence.h, samples.h, series.h).
module causant_dependence_module
  use causant_c, c_series_test => causant_series_test
  use causant_calls_module
  use causant_data_module
  use causant_handles_module
  use causant_result_module
  implicit none
  private
  public :: causant_analyze, causant_measure, causant_test, causant_interval, causant_screen
  public :: causant_select, causant_joint, causant_two_sample, causant_witness, causant_granger
  public :: causant_series_test

  !> How much `x` and `y` depend on each other: `value`. They are tables, or arrays of doubles.
  interface causant_measure
    module procedure measure_tables, measure_arrays
  end interface

  !> Tests whether they are independent: `statistic`, `p_value`, `log_p_value` and `n`.
  interface causant_test
    module procedure test_tables, test_arrays
  end interface

  ! gfortran would confuse a procedure of the same name with the C function.
  interface causant_series_test
    module procedure series_test
  end interface

contains

  !> The main job: the tables `columns`, `dependences`, `edges` and `findings`, and the `graph`.
  subroutine causant_analyze(data, result, options, stat, errmsg)
    type(causant_data), intent(in) :: data
    type(causant_result), intent(inout) :: result
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options)) c%status = causant_data_analyze(raw(data), c%options, c%made, c%error)
    call c%give(result, stat, errmsg)
  end subroutine

  subroutine relate(run, x, y, result, given, method, options, stat, errmsg)
    procedure(causant_dependence_test) :: run
    type(causant_data), intent(in) :: x, y
    type(causant_result), intent(inout) :: result
    type(causant_data), intent(in), optional :: given
    character(*), intent(in), optional :: method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    call c%require_filled(given, 'given')
    if (c%ready(options, method)) &
      c%status = run(raw(x), raw(y), raw(given), c%method, c%options, c%made, c%error)
    call c%give(result, stat, errmsg)
  end subroutine

  subroutine relate_arrays(run, x, y, result, given, method, options, stat, errmsg)
    procedure(causant_dependence_test) :: run
    real(c_double), intent(in), target :: x(..), y(..)
    type(causant_result), intent(inout) :: result
    real(c_double), intent(in), target, optional :: given(..)
    character(*), intent(in), optional :: method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(causant_data) :: x_table, y_table, given_table
    type(c_call) :: c

    call tabulate(c, x, x_table)
    call tabulate(c, y, y_table)
    if (present(given)) call tabulate(c, given, given_table)
    if (c%ready(options, method)) &
      c%status = run(raw(x_table), raw(y_table), raw(given_table), c%method, c%options, c%made, &
          c%error)
    call c%give(result, stat, errmsg)
  end subroutine

  subroutine tabulate(c, array, table)
    type(c_call), intent(inout) :: c
    real(c_double), intent(in), target :: array(..)
    type(causant_data), intent(inout) :: table
    character(200) :: refusal
    integer :: status

    refusal = ''
    call table%append(array, stat=status, errmsg=refusal)
    call c%require(status == CAUSANT_OK, trim(refusal), status)
  end subroutine

  subroutine measure_tables(x, y, result, given, method, options, stat, errmsg)
    type(causant_data), intent(in) :: x, y
    type(causant_result), intent(inout) :: result
    type(causant_data), intent(in), optional :: given
    character(*), intent(in), optional :: method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call relate(causant_dependence_measure, x, y, result, given, method, options, stat, errmsg)
  end subroutine

  subroutine measure_arrays(x, y, result, given, method, options, stat, errmsg)
    real(c_double), intent(in), target :: x(..), y(..)
    type(causant_result), intent(inout) :: result
    real(c_double), intent(in), target, optional :: given(..)
    character(*), intent(in), optional :: method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call relate_arrays(causant_dependence_measure, x, y, result, given, method, options, stat, &
        errmsg)
  end subroutine

  subroutine test_tables(x, y, result, given, method, options, stat, errmsg)
    type(causant_data), intent(in) :: x, y
    type(causant_result), intent(inout) :: result
    type(causant_data), intent(in), optional :: given
    character(*), intent(in), optional :: method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call relate(causant_dependence_test, x, y, result, given, method, options, stat, errmsg)
  end subroutine

  subroutine test_arrays(x, y, result, given, method, options, stat, errmsg)
    real(c_double), intent(in), target :: x(..), y(..)
    type(causant_result), intent(inout) :: result
    real(c_double), intent(in), target, optional :: given(..)
    character(*), intent(in), optional :: method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call relate_arrays(causant_dependence_test, x, y, result, given, method, options, stat, errmsg)
  end subroutine

  !> A measure with its bootstrap interval: `value`, `lower`, `upper` and `standard_error`.
  subroutine causant_interval(x, y, result, given, method, options, stat, errmsg)
    type(causant_data), intent(in) :: x, y
    type(causant_result), intent(inout) :: result
    type(causant_data), intent(in), optional :: given
    character(*), intent(in), optional :: method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call relate(causant_dependence_interval, x, y, result, given, method, options, stat, errmsg)
  end subroutine

  !> Tests all pairs of columns: the matrices `value`, `p_value` and `q_value`, and the table
  !> `pairs`.
  subroutine causant_screen(data, result, method, options, stat, errmsg)
    type(causant_data), intent(in) :: data
    type(causant_result), intent(inout) :: result
    character(*), intent(in), optional :: method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options, method)) &
      c%status = causant_dependence_screen(raw(data), c%method, c%options, c%made, c%error)
    call c%give(result, stat, errmsg)
  end subroutine

  !> Chooses the columns that the option `target` depends on: `selected`, and the table `steps`.
  subroutine causant_select(data, result, method, options, stat, errmsg)
    type(causant_data), intent(in) :: data
    type(causant_result), intent(inout) :: result
    character(*), intent(in), optional :: method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options, method)) &
      c%status = causant_dependence_select(raw(data), c%method, c%options, c%made, c%error)
    call c%give(result, stat, errmsg)
  end subroutine

  !> Tests whether all the variables, or all the columns of a single one, are independent.
  subroutine causant_joint(variables, result, method, options, stat, errmsg)
    type(causant_data), intent(in) :: variables(:)
    type(causant_result), intent(inout) :: result
    character(*), intent(in), optional :: method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options, method)) &
      c%status = causant_dependence_joint(raw_tables(variables), size(variables, kind=c_int64_t), &
          c%method, c%options, c%made, c%error)
    call c%give(result, stat, errmsg)
  end subroutine

  !> Tests whether two or more samples have one distribution.
  subroutine causant_two_sample(samples, result, method, options, stat, errmsg)
    type(causant_data), intent(in) :: samples(:)
    type(causant_result), intent(inout) :: result
    character(*), intent(in), optional :: method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options, method)) &
      c%status = causant_samples_test(raw_tables(samples), size(samples, kind=c_int64_t), &
          c%method, c%options, c%made, c%error)
    call c%give(result, stat, errmsg)
  end subroutine

  !> Where two samples differ: `witness` is positive at the rows of `at` where the first is denser.
  subroutine causant_witness(samples, result, at, method, options, stat, errmsg)
    type(causant_data), intent(in) :: samples(:)
    type(causant_result), intent(inout) :: result
    type(causant_data), intent(in), optional :: at
    character(*), intent(in), optional :: method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    call c%require_filled(at, 'at')
    if (c%ready(options, method)) &
      c%status = causant_samples_witness(raw_tables(samples), size(samples, kind=c_int64_t), &
          raw(at), c%method, c%options, c%made, c%error)
    call c%give(result, stat, errmsg)
  end subroutine

  !> Tests whether the past of `cause` bears on `effect`. `index` holds the columns that the options
  !> `time` and `group` name.
  subroutine causant_granger(cause, effect, result, given, index, method, options, stat, errmsg)
    type(causant_data), intent(in) :: cause, effect
    type(causant_result), intent(inout) :: result
    type(causant_data), intent(in), optional :: given, index
    character(*), intent(in), optional :: method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    call c%require_filled(given, 'given')
    call c%require_filled(index, 'index')
    if (c%ready(options, method)) &
      c%status = causant_series_granger(raw(cause), raw(effect), raw(given), raw(index), c%method, &
          c%options, c%made, c%error)
    call c%give(result, stat, errmsg)
  end subroutine

  !> Tests whether two series are independent at every lag: `p_value`, `lag` and the table `by_lag`.
  subroutine series_test(x, y, result, index, method, options, stat, errmsg)
    type(causant_data), intent(in) :: x, y
    type(causant_result), intent(inout) :: result
    type(causant_data), intent(in), optional :: index
    character(*), intent(in), optional :: method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    call c%require_filled(index, 'index')
    if (c%ready(options, method)) &
      c%status = c_series_test(raw(x), raw(y), raw(index), c%method, c%options, c%made, c%error)
    call c%give(result, stat, errmsg)
  end subroutine
end module
