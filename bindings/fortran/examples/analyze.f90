! Ranks a table's dependences and learns its causal graph: analyze TABLE ["key=value ..."]
program analyze
  use, intrinsic :: iso_fortran_env, only: real64
  use causant
  implicit none
  type(causant_data) :: table
  type(causant_result) :: description, analysis, pairs
  type(causant_graph) :: graph
  character(4096) :: path, options
  character(:), allocatable, save :: warnings(:), x(:), y(:), nodes(:)
  character(3), allocatable :: marks(:)
  real(real64), allocatable :: effect(:)
  integer, allocatable :: from(:), to(:)
  integer :: i

  call get_command_argument(1, path)
  call get_command_argument(2, options)
  call table%read(path)
  call table%describe(description)
  call print_warnings(description)
  call causant_analyze(table, analysis, options)
  call print_warnings(analysis)

  call analysis%get('dependences', pairs)
  call pairs%get('x', x)
  call pairs%get('y', y)
  call pairs%get('effect', effect)
  do i = 1, min(10, size(effect))
    print '(4a, f5.3)', trim(x(i)), ' and ', trim(y(i)), ': effect ', effect(i)
  end do

  call graph%from_result(analysis, 'graph')
  call graph%nodes(nodes)
  call graph%edges(from, to, marks)
  do i = 1, size(marks)
    print '(a, 2(1x, a))', trim(nodes(from(i))), marks(i), trim(nodes(to(i)))
  end do

contains

  subroutine print_warnings(result)
    type(causant_result), intent(in) :: result

    call result%warnings(warnings)
    do i = 1, size(warnings)
      print '(2a)', 'warning: ', trim(warnings(i))
    end do
  end subroutine
end program
