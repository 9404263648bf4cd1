! Variables share a handle, and the last frees it. The sanitizer finds a leak or a second free.
module ownership_tests
  use checks
  implicit none
  private
  public :: test_ownership

  type :: study
    type(causant_data) :: table
  end type

contains

  subroutine test_ownership()
    call assignment()
    call copies_without_assignment()
    call threads()
  end subroutine

  subroutine fill(table, rows)
    type(causant_data), intent(out) :: table
    integer, intent(in) :: rows

    call table%append(spread(1.0_dp, 1, rows))
  end subroutine

  subroutine assignment()
    type(causant_data) :: a, b, empty, several(3)
    type(causant_data), allocatable :: list(:), moved(:)

    call fill(a, 1)
    call fill(b, 2)
    b = a
    b = b
    call fill(a, 3)
    call check(a%row_count() == 3 .and. b%row_count() == 1, 'an assigned handle outlives the first')
    several = a
    several(2:) = [b, empty]
    call a%free()
    call a%free()
    call b%free()
    call check(all(several%is_empty() .eqv. [.false., .false., .true.]), 'arrays are assigned')
    allocate (list(1))
    list(1) = several(2)
    call several%free()
    call move_alloc(list, moved)
    call check(moved(1)%row_count() == 1, 'move_alloc')
  end subroutine

  subroutine copies_without_assignment()
    type(causant_data) :: a, kept
    type(causant_data), allocatable :: borrowed(:)
    type(study) :: held
    type(study), save :: lasting

    call fill(a, 4)
    allocate (borrowed(2), source=a)
    kept = borrowed(1)
    deallocate (borrowed)
    held = study(a)
    call a%free()
    call kept%free()
    call check(held%table%row_count() == 4, 'a component shares, and a sourced copy borrows')
    ! Into a saved variable, which the sanitizer sees, since gfortran 12 would never free it.
    lasting = held
    call held%table%free()
    call check(lasting%table%row_count() == 4, 'a type that holds a handle is assigned')
  end subroutine

  subroutine threads()
    type(causant_density) :: copula
    real(dp) :: together(200), alone(200)
    integer :: i

    call copula%create('pair', 'family=clayton parameters=2')
    !$omp parallel do num_threads(4)
    do i = 1, size(together)
      together(i) = draw(copula, i)
    end do
    alone = [(draw(copula, i), i = 1, size(alone))]
    call check(near(together, alone) .and. maxval(alone) > minval(alone), 'threads share a model')
  end subroutine

  real(dp) function draw(copula, seed)
    type(causant_density), intent(in) :: copula
    integer, intent(in) :: seed
    type(causant_density) :: own
    type(causant_options) :: options
    type(causant_result) :: result
    real(dp) :: row(1, 2)

    own = copula
    call options%set('seed', seed)
    call own%sample(row, result, options)
    draw = row(1, 2)
  end function
end module
