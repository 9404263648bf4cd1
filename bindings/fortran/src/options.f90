! Options by key, and stopping a call (options.h, cancel.h).
module causant_options_module
  use causant_c
  use causant_calls_module
  use causant_handles_module
  use causant_texts_module
  implicit none
  private
  public :: causant_options, causant_cancel, causant_progress_function

  !> `set` takes a key and a number, a logical, a text, a list, or a kernel, graph or knowledge.
  type, extends(handle) :: causant_options
  contains
    procedure, nopass :: list_functions
    procedure :: parse, set_cancel, set_progress
    procedure, private :: set_integer, set_int64, set_real, set_logical, set_text
    procedure, private :: set_integers, set_reals, set_texts, set_handle
    generic :: set => set_integer, set_int64, set_real, set_logical, set_text, set_integers, &
      set_reals, set_texts, set_handle
    procedure, private :: assign_options
    generic :: assignment(=) => assign_options
  end type

  !> After `create`, any thread may `set` it to stop the calls whose options hold it.
  type, extends(handle) :: causant_cancel
  contains
    procedure, nopass :: list_functions => list_cancel_functions
    procedure :: create, set => set_token, reset
    procedure, private :: assign_cancel
    generic :: assignment(=) => assign_cancel
  end type

  abstract interface
    !> Told how far `stage` has come, from 0 to 1. False stops the call.
    logical function causant_progress_function(stage, fraction)
      import :: c_double
      character(*), intent(in) :: stage
      real(c_double), intent(in) :: fraction
    end function
  end interface

  type :: progress_user
    procedure(causant_progress_function), pointer, nopass :: progress
  end type

contains

  impure elemental subroutine assign_options(self, other)
    class(causant_options), intent(inout) :: self
    class(causant_options), intent(in) :: other

    call share(self, other)
  end subroutine

  subroutine list_functions(functions)
    type(c_functions), intent(inout) :: functions

    functions%free => causant_options_free
    functions%create => causant_options_create
  end subroutine

  !> Sets each `key=value` in the text.
  subroutine parse(self, text, stat, errmsg)
    class(causant_options), intent(inout) :: self
    character(*), intent(in) :: text
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    call c%ensure(self)
    if (c%ready()) c%status = causant_options_parse(raw(self), c_text(text), c%error)
    call c%finish(stat, errmsg)
  end subroutine

  subroutine set_integer(self, key, value, stat, errmsg)
    class(causant_options), intent(inout) :: self
    character(*), intent(in) :: key
    integer(c_int32_t), intent(in) :: value
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call self%set(key, int(value, c_int64_t), stat, errmsg)
  end subroutine

  subroutine set_int64(self, key, value, stat, errmsg)
    class(causant_options), intent(inout) :: self
    character(*), intent(in) :: key
    integer(c_int64_t), intent(in) :: value
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    call c%ensure(self)
    if (c%ready()) c%status = causant_options_set_integer(raw(self), c_text(key), value, c%error)
    call c%finish(stat, errmsg)
  end subroutine

  subroutine set_real(self, key, value, stat, errmsg)
    class(causant_options), intent(inout) :: self
    character(*), intent(in) :: key
    real(c_double), intent(in) :: value
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    call c%ensure(self)
    if (c%ready()) c%status = causant_options_set_real(raw(self), c_text(key), value, c%error)
    call c%finish(stat, errmsg)
  end subroutine

  subroutine set_logical(self, key, value, stat, errmsg)
    class(causant_options), intent(inout) :: self
    character(*), intent(in) :: key
    logical, intent(in) :: value
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call self%set(key, merge('yes', 'no ', value), stat, errmsg)
  end subroutine

  subroutine set_text(self, key, value, stat, errmsg)
    class(causant_options), intent(inout) :: self
    character(*), intent(in) :: key, value
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    call c%ensure(self)
    if (c%ready()) &
      c%status = causant_options_set_text(raw(self), c_text(key), c_text(value), c%error)
    call c%finish(stat, errmsg)
  end subroutine

  subroutine set_integers(self, key, value, stat, errmsg)
    class(causant_options), intent(inout) :: self
    character(*), intent(in) :: key
    integer, intent(in) :: value(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    call c%ensure(self)
    if (c%ready()) &
      c%status = causant_options_set_integers(raw(self), c_text(key), int(value, c_int64_t), &
          size(value, kind=c_int64_t), c%error)
    call c%finish(stat, errmsg)
  end subroutine

  subroutine set_reals(self, key, value, stat, errmsg)
    class(causant_options), intent(inout) :: self
    character(*), intent(in) :: key
    real(c_double), intent(in), contiguous :: value(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    call c%ensure(self)
    if (c%ready()) &
      c%status = causant_options_set_reals(raw(self), c_text(key), value, size(value, &
          kind=c_int64_t), c%error)
    call c%finish(stat, errmsg)
  end subroutine

  subroutine set_texts(self, key, value, stat, errmsg)
    class(causant_options), intent(inout) :: self
    character(*), intent(in) :: key, value(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_texts), target :: list
    type(c_call) :: c

    call list%set(value)
    call c%ensure(self)
    if (c%ready()) &
      c%status = causant_options_set_texts(raw(self), c_text(key), list%pointers, list%count, &
          c%error)
    call c%finish(stat, errmsg)
  end subroutine

  subroutine set_handle(self, key, value, stat, errmsg)
    class(causant_options), intent(inout) :: self
    character(*), intent(in) :: key
    class(handle), intent(in) :: value
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_functions) :: functions
    type(c_call) :: c

    functions = functions_of(value)
    call c%require(associated(functions%set_option), &
        'the value must be a kernel, graph or knowledge')
    call c%ensure(self)
    if (c%ready()) c%status = functions%set_option(raw(self), c_text(key), raw(value), c%error)
    call c%finish(stat, errmsg)
  end subroutine

  !> Without a token, removes it.
  subroutine set_cancel(self, token, stat, errmsg)
    class(causant_options), intent(inout) :: self
    type(causant_cancel), intent(in), optional :: token
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    call c%require_filled(token, 'token')
    call c%ensure(self)
    if (c%ready()) c%status = causant_options_set_cancel(raw(self), raw(token), c%error)
    call c%finish(stat, errmsg)
  end subroutine

  !> The function runs on the calling thread. Without one, removes it.
  subroutine set_progress(self, progress, stat, errmsg)
    class(causant_options), intent(inout) :: self
    procedure(causant_progress_function), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(progress_user), pointer :: user
    type(c_call) :: c

    call c%ensure(self)
    if (present(progress)) then
      allocate (user)
      user%progress => progress
      if (c%ready()) &
        c%status = causant_options_set_progress(raw(self), report, c_loc(user), release, c%error)
      if (.not. c%ready()) deallocate (user)
    else if (c%ready()) then
      c%status = causant_options_set_progress(raw(self), user=c_null_ptr, error=c%error)
    end if
    call c%finish(stat, errmsg)
  end subroutine

  integer(c_int32_t) function report(user, stage, fraction) bind(c, name='')
    type(c_ptr), value :: user, stage
    real(c_double), value :: fraction
    type(progress_user), pointer :: held
    character(:), allocatable :: text

    call c_f_pointer(user, held)
    call from_c(stage, text)
    report = merge(0, 1, held%progress(text, fraction))
  end function

  subroutine release(user) bind(c, name='')
    type(c_ptr), value :: user
    type(progress_user), pointer :: held

    call c_f_pointer(user, held)
    deallocate (held)
  end subroutine

  impure elemental subroutine assign_cancel(self, other)
    class(causant_cancel), intent(inout) :: self
    class(causant_cancel), intent(in) :: other

    call share(self, other)
  end subroutine

  subroutine list_cancel_functions(functions)
    type(c_functions), intent(inout) :: functions

    functions%free => causant_cancel_free
  end subroutine

  subroutine create(self, stat, errmsg)
    class(causant_cancel), intent(inout) :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    c%status = causant_cancel_create(c%made, c%error)
    call c%give(self, stat, errmsg)
  end subroutine

  subroutine set_token(self)
    class(causant_cancel), intent(in) :: self

    call causant_cancel_set(raw(self))
  end subroutine

  subroutine reset(self)
    class(causant_cancel), intent(in) :: self

    call causant_cancel_reset(raw(self))
  end subroutine
end module
