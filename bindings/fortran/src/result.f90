! What a call returns (result.h).
module causant_result_module
  use causant_c
  use causant_calls_module
  use causant_handles_module
  use causant_texts_module
  implicit none
  private
  public :: causant_result, described

  !> Named values and warnings. `get` reads the value under a key into a variable of its type: a
  !> number, a text, an allocatable list or matrix, or a result for an inner one or a table.
  type, extends(handle) :: causant_result
  contains
    procedure, nopass :: list_functions
    procedure :: keys, has, type_of, warnings, to_json
    procedure, private :: get_integer, get_int64, get_real, get_text, get_inner
    procedure, private :: get_integers, get_reals, get_texts
    procedure, private :: get_integer_matrix, get_real_matrix, get_text_matrix
    generic :: get => get_integer, get_int64, get_real, get_text, get_inner, get_integers, &
      get_reals, get_texts, get_integer_matrix, get_real_matrix, get_text_matrix
    procedure, private :: assign_result
    generic :: assignment(=) => assign_result
  end type

  type, abstract, extends(handle) :: described
  contains
    procedure :: describe
  end type

contains

  impure elemental subroutine assign_result(self, other)
    class(causant_result), intent(inout) :: self
    class(causant_result), intent(in) :: other

    call share(self, other)
  end subroutine

  subroutine list_functions(functions)
    type(c_functions), intent(inout) :: functions

    functions%free => causant_result_free
  end subroutine

  subroutine keys(self, names)
    class(causant_result), intent(in) :: self
    character(:), allocatable, intent(out) :: names(:)
    integer(c_int64_t) :: i

    call from_c([(causant_result_key(raw(self), i), i = 0, &
        causant_result_key_count(raw(self)) - 1)], names)
  end subroutine

  logical function has(self, key)
    class(causant_result), intent(in) :: self
    character(*), intent(in) :: key

    has = self%type_of(key) >= 0
  end function

  !> One of the CAUSANT_TYPE_ codes, or -1 if there is no such key.
  integer function type_of(self, key)
    class(causant_result), intent(in) :: self
    character(*), intent(in) :: key
    integer(c_int32_t) :: code

    type_of = -1
    if (causant_result_type(raw(self), c_text(key), code) == CAUSANT_OK) type_of = code
  end function

  !> What may make the result mislead.
  subroutine warnings(self, texts)
    class(causant_result), intent(in) :: self
    character(:), allocatable, intent(out) :: texts(:)
    integer(c_int64_t) :: i, count

    count = causant_result_warning_count(raw(self))
    call from_c([(causant_result_warning(raw(self), i), i = 0, count - 1)], texts)
  end subroutine

  subroutine to_json(self, json, stat, errmsg)
    class(causant_result), intent(in) :: self
    character(:), allocatable, intent(out) :: json
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    c%status = causant_result_to_json(raw(self), c%made, c%error)
    call c%give_text(json, stat, errmsg)
  end subroutine

  subroutine get_integer(self, key, value, stat, errmsg)
    class(causant_result), intent(in) :: self
    character(*), intent(in) :: key
    integer(c_int32_t), intent(out) :: value
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int64_t) :: wide
    type(c_call) :: c

    wide = 0
    c%status = causant_result_integer(raw(self), c_text(key), wide, c%error)
    call c%require(wide >= -huge(value) .and. wide <= huge(value), &
        trim(key)//' needs a 64-bit integer')
    if (c%ready()) value = int(wide, c_int32_t)
    call c%finish(stat, errmsg)
  end subroutine

  subroutine get_int64(self, key, value, stat, errmsg)
    class(causant_result), intent(in) :: self
    character(*), intent(in) :: key
    integer(c_int64_t), intent(out) :: value
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    c%status = causant_result_integer(raw(self), c_text(key), value, c%error)
    call c%finish(stat, errmsg)
  end subroutine

  subroutine get_real(self, key, value, stat, errmsg)
    class(causant_result), intent(in) :: self
    character(*), intent(in) :: key
    real(c_double), intent(out) :: value
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    c%status = causant_result_real(raw(self), c_text(key), value, c%error)
    call c%finish(stat, errmsg)
  end subroutine

  subroutine get_text(self, key, value, stat, errmsg)
    class(causant_result), intent(in) :: self
    character(*), intent(in) :: key
    character(:), allocatable, intent(out) :: value
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_ptr) :: text
    type(c_call) :: c

    c%status = causant_result_text(raw(self), c_text(key), text, c%error)
    if (c%ready()) call from_c(text, value)
    call c%finish(stat, errmsg)
  end subroutine

  subroutine get_inner(self, key, value, stat, errmsg)
    class(causant_result), intent(in) :: self
    character(*), intent(in) :: key
    type(causant_result), intent(inout) :: value
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    c%status = causant_result_inner(raw(self), c_text(key), c%made, c%error)
    call c%give(value, stat, errmsg)
  end subroutine

  !> A matrix comes row by row.
  subroutine get_integers(self, key, value, stat, errmsg)
    class(causant_result), intent(in) :: self
    character(*), intent(in) :: key
    integer(c_int64_t), allocatable, intent(out) :: value(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int64_t), pointer :: cells(:)
    integer(c_int64_t) :: count
    type(c_ptr) :: first
    type(c_call) :: c

    c%status = causant_result_integers(raw(self), c_text(key), first, count, c%error)
    if (c%ready()) then
      call c_f_pointer(first, cells, [count])
      value = cells
    end if
    call c%finish(stat, errmsg)
  end subroutine

  subroutine get_reals(self, key, value, stat, errmsg)
    class(causant_result), intent(in) :: self
    character(*), intent(in) :: key
    real(c_double), allocatable, intent(out) :: value(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(c_double), pointer :: cells(:)
    integer(c_int64_t) :: count
    type(c_ptr) :: first
    type(c_call) :: c

    c%status = causant_result_reals(raw(self), c_text(key), first, count, c%error)
    if (c%ready()) then
      call c_f_pointer(first, cells, [count])
      value = cells
    end if
    call c%finish(stat, errmsg)
  end subroutine

  subroutine get_texts(self, key, value, stat, errmsg)
    class(causant_result), intent(in) :: self
    character(*), intent(in) :: key
    character(:), allocatable, intent(out) :: value(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_ptr), allocatable :: cells(:, :)
    type(c_call) :: c

    call find_texts(c, self, key, cells)
    if (c%ready()) call from_c([transpose(cells)], value)
    call c%finish(stat, errmsg)
  end subroutine

  !> A list comes as one column.
  subroutine get_integer_matrix(self, key, value, stat, errmsg)
    class(causant_result), intent(in) :: self
    character(*), intent(in) :: key
    integer(c_int64_t), allocatable, intent(out) :: value(:, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int64_t), allocatable :: cells(:)
    integer(c_int64_t) :: extents(2)

    call self%get(key, cells, stat, errmsg)
    if (.not. allocated(cells)) return
    extents = extents_of(self, key)
    value = reshape(cells, extents, order=[2, 1])
  end subroutine

  subroutine get_real_matrix(self, key, value, stat, errmsg)
    class(causant_result), intent(in) :: self
    character(*), intent(in) :: key
    real(c_double), allocatable, intent(out) :: value(:, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(c_double), allocatable :: cells(:)
    integer(c_int64_t) :: extents(2)

    call self%get(key, cells, stat, errmsg)
    if (.not. allocated(cells)) return
    extents = extents_of(self, key)
    value = reshape(cells, extents, order=[2, 1])
  end subroutine

  subroutine get_text_matrix(self, key, value, stat, errmsg)
    class(causant_result), intent(in) :: self
    character(*), intent(in) :: key
    character(:), allocatable, intent(out) :: value(:, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_ptr), allocatable :: cells(:, :)
    type(c_call) :: c

    call find_texts(c, self, key, cells)
    if (c%ready()) call from_c(cells, value)
    call c%finish(stat, errmsg)
  end subroutine

  subroutine find_texts(c, result, key, cells)
    type(c_call), intent(inout) :: c
    type(causant_result), intent(in) :: result
    character(*), intent(in) :: key
    type(c_ptr), allocatable, intent(out) :: cells(:, :)
    integer(c_int64_t) :: extents(2), i, j

    call find_extents(c, result, key, extents)
    allocate (cells(extents(1), extents(2)))
    do i = 1, extents(1)
      do j = 1, extents(2)
        if (.not. c%ready()) return
        c%status = causant_result_text_at(raw(result), c_text(key), (i - 1)*extents(2) + j - 1, &
            cells(i, j), c%error)
      end do
    end do
  end subroutine

  subroutine find_extents(c, result, key, extents)
    type(c_call), intent(inout) :: c
    type(causant_result), intent(in) :: result
    character(*), intent(in) :: key
    integer(c_int64_t), intent(out) :: extents(2)

    c%status = causant_result_shape(raw(result), c_text(key), extents(1), extents(2), c%error)
    extents = merge([extents(1), max(extents(2), 1_c_int64_t)], 0_c_int64_t, c%ready())
  end subroutine

  function extents_of(result, key) result(extents)
    type(causant_result), intent(in) :: result
    character(*), intent(in) :: key
    integer(c_int64_t) :: extents(2)
    type(c_call) :: c

    call find_extents(c, result, key, extents)
    call c%finish()
  end function

  !> What it is, with the warnings of its reading, search or fit.
  subroutine describe(self, result, stat, errmsg)
    class(described), intent(in) :: self
    type(causant_result), intent(inout) :: result
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_functions) :: functions
    type(c_call) :: c

    functions = functions_of(self)
    c%status = functions%describe(raw(self), c%made, c%error)
    call c%give(result, stat, errmsg)
  end subroutine
end module
