! One call of the library: its options and method on the way in, and its status on the way out.
!
!   if (c%ready(options, method)) c%status = causant_noun_verb(..., c%made, c%error)
!   call c%give(made, stat, errmsg)
module causant_calls_module
  use causant_c
  use causant_handles_module
  use causant_texts_module
  implicit none
  private
  public :: c_call

  type :: c_call
    integer(c_int32_t) :: status = CAUSANT_OK
    type(c_ptr) :: options = c_null_ptr, made = c_null_ptr, error = c_null_ptr
    ! Unallocated, and so NULL, for the default.
    character(:), allocatable :: method
    character(:), allocatable, private :: refusal
    type(c_ptr), private :: parsed_options = c_null_ptr
  contains
    procedure :: ready, require, require_filled, ensure, finish, give, give_text
  end type

contains

  logical function ready(self, options, method)
    class(c_call), intent(inout) :: self
    class(*), intent(in), optional :: options
    character(*), intent(in), optional :: method

    if (present(method)) then
      if (method /= '') self%method = c_text(method)
    end if
    if (present(options) .and. self%status == CAUSANT_OK) call take_options(self, options)
    ready = self%status == CAUSANT_OK
  end function

  subroutine take_options(self, options)
    class(c_call), intent(inout) :: self
    class(*), intent(in) :: options
    type(c_functions) :: functions

    select type (options)
    type is (character(*))
      self%status = causant_options_create(self%parsed_options, self%error)
      self%options = self%parsed_options
      if (self%ready()) self%status = causant_options_parse(self%options, c_text(options), &
          self%error)
      return
    class is (handle)
      functions = functions_of(options)
      self%options = raw(options)
      if (associated(functions%free, causant_options_free)) return
    end select
    call self%require(.false., 'options must be a text or a causant_options')
  end subroutine

  subroutine require(self, holds, refusal, status)
    class(c_call), intent(inout) :: self
    logical, intent(in) :: holds
    character(*), intent(in) :: refusal
    integer, intent(in), optional :: status

    if (holds .or. self%status /= CAUSANT_OK) return
    self%status = CAUSANT_INVALID_ARGUMENT
    if (present(status)) self%status = status
    self%refusal = refusal
  end subroutine

  subroutine require_filled(self, given, name)
    class(c_call), intent(inout) :: self
    class(handle), intent(in), optional :: given
    character(*), intent(in) :: name

    ! C would take an empty one for one that was left out.
    if (present(given)) call self%require(.not. given%is_empty(), name//' is empty')
  end subroutine

  subroutine ensure(self, built)
    class(c_call), intent(inout) :: self
    class(handle), intent(inout) :: built
    type(c_functions) :: functions
    type(c_ptr) :: made

    ! What is built step by step is made by its first step.
    if (self%status /= CAUSANT_OK .or. .not. built%is_empty()) return
    functions = functions_of(built)
    self%status = functions%create(made, self%error)
    call adopt(built, made)
  end subroutine

  subroutine finish(self, stat, errmsg)
    class(c_call), intent(inout) :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call causant_options_free(self%parsed_options)
    if (present(stat)) stat = self%status
    if (self%status == CAUSANT_OK) return
    if (causant_error_status(self%error) /= CAUSANT_OK) &
      call from_c(causant_error_message(self%error), self%refusal)
    call causant_error_free(self%error)
    if (present(errmsg)) errmsg = self%refusal
    if (.not. present(stat)) error stop 'causant: '//self%refusal
  end subroutine

  subroutine give(self, made, stat, errmsg)
    class(c_call), intent(inout) :: self
    class(handle), intent(inout) :: made
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call adopt(made, self%made)
    call self%finish(stat, errmsg)
  end subroutine

  subroutine give_text(self, text, stat, errmsg)
    class(c_call), intent(inout) :: self
    character(:), allocatable, intent(out) :: text
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    allocate (character(causant_buffer_size(self%made)) :: text)
    call copy_bytes(causant_buffer_data(self%made), text)
    call causant_buffer_free(self%made)
    call self%finish(stat, errmsg)
  end subroutine
end module
