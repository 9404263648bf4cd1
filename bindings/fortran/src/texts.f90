! Texts to and from C. Trailing blanks are padding, and are dropped on the way in.
module causant_texts_module
  use, intrinsic :: iso_c_binding
  implicit none
  private
  public :: c_text, c_texts, from_c, copy_bytes

  ! A list as C takes it. `pointers` is unallocated, and so NULL, for an absent one.
  type :: c_texts
    character(kind=c_char), allocatable :: bytes(:)
    type(c_ptr), allocatable :: pointers(:)
    integer(c_int64_t) :: count = 0
  contains
    procedure :: set
  end type

  ! Subroutines, because gfortran keeps a function's deferred length where threads would share it.
  interface from_c
    module procedure one_from_c, list_from_c, matrix_from_c
  end interface

  interface
    pure integer(c_size_t) function strlen(text) bind(c)
      import :: c_ptr, c_size_t
      type(c_ptr), value :: text
    end function
  end interface

contains

  pure function c_text(text)
    character(*), intent(in) :: text
    character(len_trim(text) + 1) :: c_text

    c_text = text
    c_text(len(c_text):) = c_null_char
  end function

  subroutine set(self, texts)
    class(c_texts), intent(out), target :: self
    character(*), intent(in), optional :: texts(:)
    integer(c_int64_t) :: i, start, length

    if (.not. present(texts)) return
    self%count = size(texts, kind=c_int64_t)
    allocate (self%bytes(sum(len_trim(texts, c_int64_t) + 1)), self%pointers(self%count))
    start = 1
    do i = 1, self%count
      length = len_trim(texts(i)) + 1
      self%bytes(start:start + length - 1) = transfer(c_text(texts(i)), self%bytes)
      self%pointers(i) = c_loc(self%bytes(start))
      start = start + length
    end do
  end subroutine

  subroutine copy_bytes(address, text)
    type(c_ptr), intent(in) :: address
    character(*), intent(out) :: text
    character(len(text, c_size_t), c_char), pointer :: bytes

    if (len(text, c_size_t) == 0) return
    call c_f_pointer(address, bytes)
    text = bytes
  end subroutine

  subroutine one_from_c(address, text)
    type(c_ptr), intent(in) :: address
    character(:), allocatable, intent(out) :: text

    allocate (character(strlen(address)) :: text)
    call copy_bytes(address, text)
  end subroutine

  subroutine list_from_c(addresses, texts)
    type(c_ptr), intent(in) :: addresses(:)
    character(:), allocatable, intent(out) :: texts(:)

    allocate (character(max(0_c_size_t, maxval(length_at(addresses)))) :: texts(size(addresses)))
    call copy_padded(addresses, texts)
  end subroutine

  subroutine matrix_from_c(addresses, texts)
    type(c_ptr), intent(in) :: addresses(:, :)
    character(:), allocatable, intent(out) :: texts(:, :)
    integer(c_size_t) :: width

    width = max(0_c_size_t, maxval(length_at(addresses)))
    allocate (character(width) :: texts(size(addresses, 1), size(addresses, 2)))
    call copy_padded(addresses, texts)
  end subroutine

  elemental integer(c_size_t) function length_at(address)
    type(c_ptr), intent(in) :: address

    length_at = strlen(address)
  end function

  impure elemental subroutine copy_padded(address, text)
    type(c_ptr), intent(in) :: address
    character(*), intent(out) :: text

    text = ''
    call copy_bytes(address, text(:strlen(address)))
  end subroutine
end module
