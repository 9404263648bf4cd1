! Sketches of data of any length (sketch.h).
module causant_sketch_module
  use causant_c
  use causant_calls_module
  use causant_data_module
  use causant_graph_module
  use causant_handles_module
  use causant_model_module
  use causant_predictor_module
  use causant_reader_module
  use causant_result_module
  use causant_texts_module
  use causant_transform_module
  implicit none
  private
  public :: causant_sketch

  !> Sums over rows under a fixed plan. Its analyses give the keys of the same calls on tables.
  type, extends(saved) :: causant_sketch
  contains
    procedure, nopass :: list_functions
    procedure :: plan, read, empty, copy, add, merge => merge_sketch, row_count, moments
    procedure :: measure, test, screen, two_sample, discover, analyze, transform, predictor
    procedure, private :: assign_sketch
    generic :: assignment(=) => assign_sketch
  end type

contains

  impure elemental subroutine assign_sketch(self, other)
    class(causant_sketch), intent(inout) :: self
    class(causant_sketch), intent(in) :: other

    call share(self, other)
  end subroutine

  subroutine list_functions(functions)
    type(c_functions), intent(inout) :: functions

    functions%free => causant_sketch_free
    functions%describe => causant_sketch_describe
    functions%save => causant_sketch_save
    functions%to_bytes => causant_sketch_to_bytes
    functions%take => causant_model_sketch
  end subroutine

  !> A sketch of no rows, planned from a fair sample of them.
  subroutine plan(self, pilot, options, stat, errmsg)
    class(causant_sketch), intent(inout) :: self
    type(causant_data), intent(in) :: pilot
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options)) c%status = causant_sketch_plan(raw(pilot), c%options, c%made, c%error)
    call c%give(self, stat, errmsg)
  end subroutine

  !> Sketches all rows of a reader, under the plan of `plan` or one of its own.
  subroutine read(self, reader, plan, options, stat, errmsg)
    class(causant_sketch), intent(inout) :: self
    type(causant_reader), intent(inout) :: reader
    type(causant_sketch), intent(in), optional :: plan
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    call c%require_filled(plan, 'plan')
    if (c%ready(options)) &
      c%status = causant_sketch_read(raw(reader), raw(plan), c%options, c%made, c%error)
    call c%give(self, stat, errmsg)
  end subroutine

  !> A sketch of no rows with the same plan.
  subroutine empty(self, made, stat, errmsg)
    class(causant_sketch), intent(in) :: self
    type(causant_sketch), intent(inout) :: made
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    c%status = causant_sketch_empty(raw(self), c%made, c%error)
    call c%give(made, stat, errmsg)
  end subroutine

  !> One that changes on its own, as an assigned one does not.
  subroutine copy(self, made, stat, errmsg)
    class(causant_sketch), intent(in) :: self
    type(causant_sketch), intent(inout) :: made
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    c%status = causant_sketch_copy(raw(self), c%made, c%error)
    call c%give(made, stat, errmsg)
  end subroutine

  subroutine add(self, batch, options, stat, errmsg)
    class(causant_sketch), intent(inout) :: self
    type(causant_data), intent(in) :: batch
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options)) c%status = causant_sketch_add(raw(self), raw(batch), c%options, c%error)
    call c%finish(stat, errmsg)
  end subroutine

  subroutine merge_sketch(self, other, stat, errmsg)
    class(causant_sketch), intent(inout) :: self
    type(causant_sketch), intent(in) :: other
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    c%status = causant_sketch_merge(raw(self), raw(other), c%error)
    call c%finish(stat, errmsg)
  end subroutine

  integer(c_int64_t) function row_count(self)
    class(causant_sketch), intent(in) :: self

    row_count = causant_sketch_row_count(raw(self))
  end function

  !> Its sums: `n`, and the features' `means` and centred `products`.
  subroutine moments(self, result, stat, errmsg)
    class(causant_sketch), intent(in) :: self
    type(causant_result), intent(inout) :: result
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    c%status = causant_sketch_moments(raw(self), c%made, c%error)
    call c%give(result, stat, errmsg)
  end subroutine

  !> Each variable is a list of the names of columns.
  subroutine measure(self, x, y, result, given, method, options, stat, errmsg)
    class(causant_sketch), intent(in) :: self
    character(*), intent(in) :: x(:), y(:)
    type(causant_result), intent(inout) :: result
    character(*), intent(in), optional :: given(:), method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call relate(causant_sketch_measure, self, x, y, result, given, method, options, stat, errmsg)
  end subroutine

  subroutine test(self, x, y, result, given, method, options, stat, errmsg)
    class(causant_sketch), intent(in) :: self
    character(*), intent(in) :: x(:), y(:)
    type(causant_result), intent(inout) :: result
    character(*), intent(in), optional :: given(:), method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call relate(causant_sketch_test, self, x, y, result, given, method, options, stat, errmsg)
  end subroutine

  subroutine relate(run, self, x, y, result, given, method, options, stat, errmsg)
    procedure(causant_sketch_test) :: run
    class(causant_sketch), intent(in) :: self
    character(*), intent(in) :: x(:), y(:)
    type(causant_result), intent(inout) :: result
    character(*), intent(in), optional :: given(:), method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_texts), target :: xs, ys, others
    type(c_call) :: c

    call xs%set(x)
    call ys%set(y)
    call others%set(given)
    if (c%ready(options, method)) &
      c%status = run(raw(self), xs%pointers, xs%count, ys%pointers, ys%count, others%pointers, &
          others%count, c%method, c%options, c%made, c%error)
    call c%give(result, stat, errmsg)
  end subroutine

  subroutine screen(self, result, method, options, stat, errmsg)
    class(causant_sketch), intent(in) :: self
    type(causant_result), intent(inout) :: result
    character(*), intent(in), optional :: method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options, method)) &
      c%status = causant_sketch_screen(raw(self), c%method, c%options, c%made, c%error)
    call c%give(result, stat, errmsg)
  end subroutine

  subroutine two_sample(self, other, result, method, options, stat, errmsg)
    class(causant_sketch), intent(in) :: self
    type(causant_sketch), intent(in) :: other
    type(causant_result), intent(inout) :: result
    character(*), intent(in), optional :: method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options, method)) &
      c%status = causant_sketch_two_sample(raw(self), raw(other), c%method, c%options, c%made, &
          c%error)
    call c%give(result, stat, errmsg)
  end subroutine

  subroutine discover(self, graph, method, options, stat, errmsg)
    class(causant_sketch), intent(in) :: self
    type(causant_graph), intent(inout) :: graph
    character(*), intent(in), optional :: method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options, method)) &
      c%status = causant_sketch_discover(raw(self), c%method, c%options, c%made, c%error)
    call c%give(graph, stat, errmsg)
  end subroutine

  subroutine analyze(self, result, options, stat, errmsg)
    class(causant_sketch), intent(in) :: self
    type(causant_result), intent(inout) :: result
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options)) c%status = causant_sketch_analyze(raw(self), c%options, c%made, c%error)
    call c%give(result, stat, errmsg)
  end subroutine

  subroutine transform(self, fitted, method, options, stat, errmsg)
    class(causant_sketch), intent(in) :: self
    type(causant_transform), intent(inout) :: fitted
    character(*), intent(in), optional :: method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options, method)) &
      c%status = causant_sketch_transform(raw(self), c%method, c%options, c%made, c%error)
    call c%give(fitted, stat, errmsg)
  end subroutine

  subroutine predictor(self, fitted, method, options, stat, errmsg)
    class(causant_sketch), intent(in) :: self
    type(causant_predictor), intent(inout) :: fitted
    character(*), intent(in), optional :: method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options, method)) &
      c%status = causant_sketch_predictor(raw(self), c%method, c%options, c%made, c%error)
    call c%give(fitted, stat, errmsg)
  end subroutine
end module
