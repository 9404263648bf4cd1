! What the test programs share.
module checks
  use, intrinsic :: iso_fortran_env, only: dp => real64, int64
  use causant
  implicit none

  interface near
    module procedure near_number, near_list
  end interface

contains

  subroutine check(holds, what)
    logical, intent(in) :: holds
    character(*), intent(in) :: what

    if (.not. holds) error stop 'failed: '//what
  end subroutine

  pure logical function near_number(found, wanted)
    real(dp), intent(in) :: found, wanted

    near_number = abs(found - wanted) <= 1e-9_dp*abs(wanted) + 1e-12_dp
  end function

  pure logical function near_list(found, wanted)
    real(dp), intent(in) :: found(:), wanted(:)
    integer :: i

    near_list = size(found) == size(wanted)
    if (near_list) near_list = all([(near_number(found(i), wanted(i)), i = 1, size(found))])
  end function

  pure logical function same(found, wanted)
    character(*), intent(in) :: found(:), wanted(:)

    same = size(found) == size(wanted)
    if (same) same = all(found == wanted)
  end function

  real(dp) function number(result, key)
    type(causant_result), intent(in) :: result
    character(*), intent(in) :: key

    call result%get(key, number)
  end function

  function column(table, position)
    type(causant_data), intent(in) :: table
    integer, intent(in) :: position
    real(dp), allocatable :: column(:)

    allocate (column(table%row_count()))
    call table%values(position, column)
  end function

  pure real(dp) function covariance(x, y)
    real(dp), intent(in) :: x(:), y(:)

    covariance = sum(x*y)/size(x) - sum(x)*sum(y)/size(x)**2
  end function

  pure real(dp) function correlation(x, y)
    real(dp), intent(in) :: x(:), y(:)

    correlation = covariance(x, y)/sqrt(covariance(x, x)*covariance(y, y))
  end function
end module
