! Arrays and their sections, which C reads or writes in place through an address and strides.
module causant_layouts_module
  use, intrinsic :: iso_c_binding
  use causant_calls_module
  implicit none
  private
  public :: layout, find_layout, find_output

  ! The strides are in elements. A vector is one column.
  type :: layout
    type(c_ptr) :: first = c_null_ptr
    integer(c_int64_t) :: rows = 0, columns = 1, row_stride = 0, column_stride = 0
  end type

  interface
    ! From ISO_Fortran_binding.h: the address of an element of any type, by subscripts from 0.
    integer(c_intptr_t) function address_of(array, subscripts) bind(c, name='CFI_address')
      import :: c_intptr_t, c_ptrdiff_t
      type(*), intent(in), target :: array(..)
      integer(c_ptrdiff_t), intent(in) :: subscripts(*)
    end function
  end interface

contains

  subroutine find_layout(c, array, bits, cells)
    type(c_call), intent(inout) :: c
    type(*), intent(in), target :: array(..)
    integer, intent(in) :: bits
    type(layout), intent(out) :: cells
    integer(c_ptrdiff_t), parameter :: origin(2) = 0, below(2) = [1, 0], beside(2) = [0, 1]
    integer(c_intptr_t) :: first, steps(2)

    call c%require(rank(array) == 1 .or. rank(array) == 2, 'an array must have rank 1 or 2')
    if (.not. c%ready()) return
    cells%rows = size(array, 1, c_int64_t)
    if (rank(array) == 2) cells%columns = size(array, 2, c_int64_t)
    call c%require(min(cells%rows, cells%columns) >= 0, 'an array must not be of assumed size')
    if (min(cells%rows, cells%columns) < 1) return
    first = address_of(array, origin)
    steps = 0
    if (cells%rows > 1) steps(1) = address_of(array, below) - first
    if (cells%columns > 1) steps(2) = address_of(array, beside) - first
    call c%require(all(mod(steps, int(bits/8, c_intptr_t)) == 0), 'an array is not aligned')
    cells%first = transfer(first, cells%first)
    cells%row_stride = steps(1)/(bits/8)
    cells%column_stride = steps(2)/(bits/8)
  end subroutine

  subroutine find_output(c, values, cells, rows, columns)
    type(c_call), intent(inout) :: c
    real(c_double), intent(inout), target :: values(..)
    type(layout), intent(out) :: cells
    integer(c_int64_t), intent(in), optional :: rows, columns
    character(100) :: refusal
    integer(c_int64_t) :: wanted(2)

    call find_layout(c, values, storage_size(values), cells)
    wanted = [cells%rows, cells%columns]
    if (present(rows)) wanted(1) = rows
    if (present(columns)) wanted(2) = columns
    if (all(wanted == [cells%rows, cells%columns])) return
    write (refusal, '(2(a, i0, " by ", i0))') 'values must be ', wanted, ', not ', cells%rows, &
        cells%columns
    call c%require(.false., trim(refusal))
  end subroutine
end module
