! Who owns the C handles. Variables share one by a count, and the last to go frees it.
module causant_handles_module
  use causant_c
  implicit none
  private
  public :: handle, c_functions, functions_of, raw, adopt, share

  ! The C functions that every handle of a type goes through, where it has them.
  type :: c_functions
    procedure(causant_data_free), pointer, nopass :: free => null()
    procedure(causant_data_create), pointer, nopass :: create => null()
    procedure(causant_data_describe), pointer, nopass :: describe => null()
    procedure(causant_options_set_graph), pointer, nopass :: set_option => null()
    procedure(causant_density_save), pointer, nopass :: save => null()
    procedure(causant_density_to_bytes), pointer, nopass :: to_bytes => null()
    procedure(causant_model_density), pointer, nopass :: take => null()
    procedure(causant_density_outputs), pointer, nopass :: outputs => null()
    procedure(causant_density_apply), pointer, nopass :: apply => null()
  end type

  type :: shared_handle
    type(c_ptr) :: raw
    procedure(causant_data_free), pointer, nopass :: free
    integer :: owners = 0
  end type

  type :: owner
    private
    type(shared_handle), pointer :: shared => null()
    ! Where the variable lay when it was counted. Fortran also copies variables without assignment,
    ! as in `source=` and array constructors; such a copy lies elsewhere, and so only borrows.
    type(c_ptr) :: home = c_null_ptr
  contains
    final :: let_go
  end type

  ! Each extension has its own `=`, which calls `share`: gfortran overlooks an inherited one when
  ! the handle is a component of a user's type.
  type, abstract, extends(owner) :: handle
  contains
    procedure(list_functions), deferred, nopass :: list_functions
    procedure :: free, is_empty
  end type

  abstract interface
    subroutine list_functions(functions)
      import :: c_functions
      type(c_functions), intent(inout) :: functions
    end subroutine
  end interface

contains

  impure elemental subroutine let_go(self)
    type(owner), intent(inout), target :: self
    type(c_ptr) :: here
    integer :: left

    here = c_loc(self)
    if (c_associated(self%home, here)) then
      !$omp atomic capture seq_cst
      self%shared%owners = self%shared%owners - 1
      left = self%shared%owners
      !$omp end atomic
      if (left == 0) then
        call self%shared%free(self%shared%raw)
        deallocate (self%shared)
      end if
    end if
    self%shared => null()
    self%home = c_null_ptr
  end subroutine

  subroutine hold(self, shared)
    type(owner), intent(inout), target :: self
    type(shared_handle), intent(in), pointer :: shared

    ! Counted first, as it may be the one that `self` holds.
    if (associated(shared)) then
      !$omp atomic
      shared%owners = shared%owners + 1
    end if
    call let_go(self)
    self%shared => shared
    if (associated(shared)) self%home = c_loc(self)
  end subroutine

  subroutine share(self, other)
    class(handle), intent(inout) :: self
    class(handle), intent(in) :: other
    type(shared_handle), pointer :: shared

    shared => other%shared
    call hold(self%owner, shared)
  end subroutine

  !> Empties the variable now, rather than at the end of its scope.
  impure elemental subroutine free(self)
    class(handle), intent(inout) :: self

    call let_go(self%owner)
  end subroutine

  !> Whether it holds nothing: before its first use, after `free`, or after a call failed to make
  !> it.
  elemental logical function is_empty(self)
    class(handle), intent(in) :: self

    is_empty = .not. associated(self%shared)
  end function

  type(c_functions) function functions_of(self)
    class(handle), intent(in) :: self

    call self%list_functions(functions_of)
  end function

  ! NULL if it is absent or empty.
  type(c_ptr) function raw(self)
    class(handle), intent(in), optional :: self

    raw = c_null_ptr
    if (.not. present(self)) return
    if (associated(self%shared)) raw = self%shared%raw
  end function

  ! Makes `self` the owner of a new handle, or empty if that is NULL.
  subroutine adopt(self, made)
    class(handle), intent(inout) :: self
    type(c_ptr), intent(in) :: made
    type(shared_handle), pointer :: shared
    type(c_functions) :: functions

    shared => null()
    if (c_associated(made)) then
      functions = functions_of(self)
      allocate (shared)
      shared%raw = made
      shared%free => functions%free
    end if
    call hold(self%owner, shared)
  end subroutine
end module
