! The drift monitor (monitor.h).
module causant_monitor_module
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
  public :: causant_monitor

  !> Raises an alarm when a column or the dependence of a pair drifts.
  type, extends(saved) :: causant_monitor
  contains
    procedure, nopass :: list_functions
    procedure :: fit, feed, feed_data, reset, score, changes
    procedure :: row_count, skipped_count, alarm_count, column_count, names, labels
    procedure, private :: assign_monitor
    generic :: assignment(=) => assign_monitor
  end type

contains

  impure elemental subroutine assign_monitor(self, other)
    class(causant_monitor), intent(inout) :: self
    class(causant_monitor), intent(in) :: other

    call share(self, other)
  end subroutine

  subroutine list_functions(functions)
    type(c_functions), intent(inout) :: functions

    functions%free => causant_monitor_free
    functions%describe => causant_monitor_describe
    functions%save => causant_monitor_save
    functions%to_bytes => causant_monitor_to_bytes
    functions%take => causant_model_monitor
  end subroutine

  subroutine fit(self, reference, method, options, stat, errmsg)
    class(causant_monitor), intent(inout) :: self
    type(causant_data), intent(in) :: reference
    character(*), intent(in), optional :: method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options, method)) &
      c%status = causant_monitor_fit(raw(reference), c%method, c%options, c%made, c%error)
    call c%give(self, stat, errmsg)
  end subroutine

  !> Feeds a number, or a label's code, for each column. A row with NaN is skipped.
  subroutine feed(self, row, alarm, stat, errmsg)
    class(causant_monitor), intent(inout) :: self
    real(c_double), intent(in), target :: row(:)
    logical, intent(out) :: alarm
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(layout) :: cells
    integer(c_int32_t) :: raised
    type(c_call) :: c

    call find_layout(c, row, 64, cells)
    if (c%ready()) &
      c%status = causant_monitor_feed(raw(self), cells%first, cells%rows, cells%row_stride, &
          raised, c%error)
    alarm = .false.
    if (c%ready()) alarm = raised /= 0
    call c%finish(stat, errmsg)
  end subroutine

  !> Feeds all rows of a table, or on failure none: `alarms`, `scores` and the table `changes`.
  subroutine feed_data(self, data, result, options, stat, errmsg)
    class(causant_monitor), intent(inout) :: self
    type(causant_data), intent(in) :: data
    type(causant_result), intent(inout) :: result
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options)) &
      c%status = causant_monitor_feed_data(raw(self), raw(data), c%options, c%made, c%error)
    call c%give(result, stat, errmsg)
  end subroutine

  !> Forgets the evidence of the recent rows, as an alarm does.
  subroutine reset(self)
    class(causant_monitor), intent(inout) :: self

    call causant_monitor_reset(raw(self))
  end subroutine

  !> The highest score of the last row that was not skipped; above 1 is an alarm.
  real(c_double) function score(self)
    class(causant_monitor), intent(in) :: self

    score = causant_monitor_score(raw(self))
  end function

  !> What the last alarm named, as positions of columns. `y(i)` is 0 unless it is a pair.
  subroutine changes(self, x, y, scores, stat, errmsg)
    class(causant_monitor), intent(in) :: self
    integer, allocatable, intent(out) :: x(:), y(:)
    real(c_double), allocatable, intent(out) :: scores(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int64_t) :: i, count, columns(2)
    type(c_call) :: c

    count = causant_monitor_change_count(raw(self))
    allocate (x(count), y(count), scores(count))
    do i = 1, count
      c%status = causant_monitor_change(raw(self), i - 1, columns(1), columns(2), scores(i), &
          c%error)
      if (.not. c%ready()) exit
      x(i) = int(columns(1)) + 1
      y(i) = int(columns(2)) + 1
    end do
    call c%finish(stat, errmsg)
  end subroutine

  integer(c_int64_t) function row_count(self)
    class(causant_monitor), intent(in) :: self

    row_count = causant_monitor_row_count(raw(self))
  end function

  integer(c_int64_t) function skipped_count(self)
    class(causant_monitor), intent(in) :: self

    skipped_count = causant_monitor_skipped_count(raw(self))
  end function

  integer(c_int64_t) function alarm_count(self)
    class(causant_monitor), intent(in) :: self

    alarm_count = causant_monitor_alarm_count(raw(self))
  end function

  integer function column_count(self)
    class(causant_monitor), intent(in) :: self

    column_count = int(causant_monitor_column_count(raw(self)))
  end function

  subroutine names(self, texts)
    class(causant_monitor), intent(in) :: self
    character(:), allocatable, intent(out) :: texts(:)
    integer(c_int64_t) :: j

    call from_c([(causant_monitor_column_name(raw(self), j), j = 0, self%column_count() - 1)], &
        texts)
  end subroutine

  !> In the order of their codes; none if the column holds numbers.
  subroutine labels(self, column, texts)
    class(causant_monitor), intent(in) :: self
    integer, intent(in) :: column
    character(:), allocatable, intent(out) :: texts(:)
    integer(c_int64_t) :: code, count

    count = causant_monitor_label_count(raw(self), column - 1_c_int64_t)
    call from_c([(causant_monitor_label(raw(self), column - 1_c_int64_t, code), code = 0, &
        count - 1)], texts)
  end subroutine
end module
