! Kernels, with their Gram matrices, random features and mean embeddings (kernel.h).
module causant_kernel_module
  use causant_c
  use causant_calls_module
  use causant_data_module
  use causant_handles_module
  use causant_layouts_module
  use causant_result_module
  use causant_texts_module
  implicit none
  private
  public :: causant_kernel, causant_kernel_subroutine

  type, extends(described) :: causant_kernel
  contains
    procedure, nopass :: list_functions
    procedure :: create, from_callback, fit, gram, features, mean_features, embedding
    procedure, private :: assign_kernel
    generic :: assignment(=) => assign_kernel
  end type

  abstract interface
    !> Sets `tile(i, j)` to the kernel of `a(i, :)` and `b(j, :)`, on the calling thread.
    subroutine causant_kernel_subroutine(a, b, tile)
      import :: c_double
      real(c_double), intent(in) :: a(:, :), b(:, :)
      real(c_double), intent(out) :: tile(:, :)
    end subroutine
  end interface

  type :: kernel_user
    procedure(causant_kernel_subroutine), pointer, nopass :: fill
  end type

contains

  impure elemental subroutine assign_kernel(self, other)
    class(causant_kernel), intent(inout) :: self
    class(causant_kernel), intent(in) :: other

    call share(self, other)
  end subroutine

  subroutine list_functions(functions)
    type(c_functions), intent(inout) :: functions

    functions%free => causant_kernel_free
    functions%describe => causant_kernel_describe
    functions%set_option => causant_options_set_kernel
  end subroutine

  !> From a name, or a formula such as "gaussian(bandwidth=2)+0.5*linear".
  subroutine create(self, formula, options, stat, errmsg)
    class(causant_kernel), intent(inout) :: self
    character(*), intent(in) :: formula
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options)) &
      c%status = causant_kernel_create(c_text(formula), c%options, c%made, c%error)
    call c%give(self, stat, errmsg)
  end subroutine

  subroutine from_callback(self, fill, stat, errmsg)
    class(causant_kernel), intent(inout) :: self
    procedure(causant_kernel_subroutine) :: fill
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(kernel_user), pointer :: user
    type(c_call) :: c

    allocate (user)
    user%fill => fill
    c%status = causant_kernel_from_callback(fill_tile, c_loc(user), release_kernel, c%made, c%error)
    if (.not. c%ready()) deallocate (user)
    call c%give(self, stat, errmsg)
  end subroutine

  integer(c_int32_t) function fill_tile(user, a, a_rows, b, b_rows, columns, tile) bind(c, name='')
    type(c_ptr), value :: user, a, b, tile
    integer(c_int64_t), value :: a_rows, b_rows, columns
    real(c_double), pointer :: a_cells(:, :), b_cells(:, :), tile_cells(:, :)
    type(kernel_user), pointer :: held

    call c_f_pointer(user, held)
    call c_f_pointer(a, a_cells, [a_rows, columns])
    call c_f_pointer(b, b_cells, [b_rows, columns])
    call c_f_pointer(tile, tile_cells, [a_rows, b_rows])
    call held%fill(a_cells, b_cells, tile_cells)
    fill_tile = 0
  end function

  subroutine release_kernel(user) bind(c, name='')
    type(c_ptr), value :: user
    type(kernel_user), pointer :: held

    call c_f_pointer(user, held)
    deallocate (held)
  end subroutine

  !> A copy whose open bandwidths are set from `x`.
  subroutine fit(self, x, fitted, options, stat, errmsg)
    class(causant_kernel), intent(in) :: self
    type(causant_data), intent(in) :: x
    type(causant_kernel), intent(inout) :: fitted
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options)) &
      c%status = causant_kernel_fit(raw(self), raw(x), c%options, c%made, c%error)
    call c%give(fitted, stat, errmsg)
  end subroutine

  !> Writes the kernel of each row of `x` with each row of `y`, which may be `x` again.
  subroutine gram(self, x, y, values, options, stat, errmsg)
    class(causant_kernel), intent(in) :: self
    type(causant_data), intent(in) :: x, y
    real(c_double), intent(inout), target :: values(:, :)
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(layout) :: out
    type(c_ptr) :: other
    type(c_call) :: c

    call c%require_filled(y, 'y')
    call find_output(c, values, out, x%row_count(), y%row_count())
    other = merge(c_null_ptr, raw(y), c_associated(raw(x), raw(y)))
    if (c%ready(options)) &
      c%status = causant_kernel_gram(raw(self), raw(x), other, c%options, out%first, &
          out%row_stride, out%column_stride, c%error)
    call c%finish(stat, errmsg)
  end subroutine

  !> Writes a random feature of the rows of `x` to each column of `values`.
  subroutine features(self, x, values, options, stat, errmsg)
    class(causant_kernel), intent(in) :: self
    type(causant_data), intent(in) :: x
    real(c_double), intent(inout), target :: values(:, :)
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(layout) :: out
    type(c_call) :: c

    call find_output(c, values, out, x%row_count())
    if (c%ready(options)) &
      c%status = causant_kernel_features(raw(self), raw(x), out%columns, c%options, out%first, &
          out%row_stride, out%column_stride, c%error)
    call c%finish(stat, errmsg)
  end subroutine

  !> Writes the means of `size(values)` such features, without holding them all.
  subroutine mean_features(self, x, values, options, stat, errmsg)
    class(causant_kernel), intent(in) :: self
    type(causant_data), intent(in) :: x
    real(c_double), intent(inout), target :: values(:)
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(layout) :: out
    type(c_call) :: c

    call find_output(c, values, out)
    if (c%ready(options)) &
      c%status = causant_kernel_mean_features(raw(self), raw(x), out%rows, c%options, out%first, &
          out%row_stride, c%error)
    call c%finish(stat, errmsg)
  end subroutine

  !> Writes the mean of the kernels of the rows of `x`, at each row of `at`.
  subroutine embedding(self, x, at, values, options, stat, errmsg)
    class(causant_kernel), intent(in) :: self
    type(causant_data), intent(in) :: x, at
    real(c_double), intent(inout), target :: values(:)
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(layout) :: out
    type(c_call) :: c

    call find_output(c, values, out, at%row_count())
    if (c%ready(options)) &
      c%status = causant_kernel_embedding(raw(self), raw(x), raw(at), c%options, out%first, &
          out%row_stride, c%error)
    call c%finish(stat, errmsg)
  end subroutine
end module
