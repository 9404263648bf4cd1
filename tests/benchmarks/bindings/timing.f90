! Times an hsic test for each line of standard input; see ../bench_bindings.py.
program timing
  use, intrinsic :: iso_fortran_env, only: int64, output_unit, real64
  use causant
  implicit none
  real(real64), save :: values(100000, 2)
  type(causant_result) :: result
  character(4096) :: path
  real(real64) :: statistic
  integer(int64) :: start, finish, rate
  integer :: file, status

  call get_command_argument(1, path)
  open (newunit=file, file=path, access='stream', status='old', action='read')
  read (file) values
  do
    read (*, '()', iostat=status)
    if (status /= 0) exit
    call system_clock(start, rate)
    call causant_test(values(:, 1), values(:, 2), result, method='hsic', options='threads=1')
    call result%get('statistic', statistic)
    call system_clock(finish)
    print '(g0, 1x, g0)', real(finish - start, real64)/rate, statistic
    flush (output_unit)
  end do
end program
