! The library's account of itself (library.h, error.h).
module causant_library_module
  use causant_c
  use causant_calls_module
  use causant_result_module
  use causant_texts_module
  implicit none
  private
  public :: causant_version, causant_build_info, causant_methods, causant_name_status

contains

  !> Of the C library, such as "1.2.3".
  subroutine causant_version(version)
    character(:), allocatable, intent(out) :: version

    call from_c(causant_library_version(), version)
  end subroutine

  !> The keys `version`, `blas` and `instruction_set`.
  subroutine causant_build_info(result, stat, errmsg)
    type(causant_result), intent(inout) :: result
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    c%status = causant_library_describe(c%made, c%error)
    call c%give(result, stat, errmsg)
  end subroutine

  !> The tables `methods`, `families` and `options`.
  subroutine causant_methods(result, stat, errmsg)
    type(causant_result), intent(inout) :: result
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    c%status = causant_library_methods(c%made, c%error)
    call c%give(result, stat, errmsg)
  end subroutine

  !> The name of a `stat`, such as "bad_data".
  subroutine causant_name_status(stat, name)
    integer, intent(in) :: stat
    character(:), allocatable, intent(out) :: name

    call from_c(causant_status_name(stat), name)
  end subroutine
end module
