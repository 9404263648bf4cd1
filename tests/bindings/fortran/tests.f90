! The binding's own tests: tests SCRATCH_FOLDER
program tests
  use array_tests
  use method_tests
  use ownership_tests
  implicit none
  character(4096) :: scratch

  call get_command_argument(1, scratch)
  call test_arrays()
  call test_ownership()
  call test_methods(trim(scratch))
  print '(a)', 'all tests passed'
end program
