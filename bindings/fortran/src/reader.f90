! Files in batches (reader.h).
module causant_reader_module
  use causant_c
  use causant_calls_module
  use causant_data_module
  use causant_handles_module
  use causant_texts_module
  implicit none
  private
  public :: causant_reader

  !> An open file, which is closed when the reader is freed.
  type, extends(handle) :: causant_reader
  contains
    procedure, nopass :: list_functions
    procedure :: open, next
    procedure, private :: assign_reader
    generic :: assignment(=) => assign_reader
  end type

contains

  impure elemental subroutine assign_reader(self, other)
    class(causant_reader), intent(inout) :: self
    class(causant_reader), intent(in) :: other

    call share(self, other)
  end subroutine

  subroutine list_functions(functions)
    type(c_functions), intent(inout) :: functions

    functions%free => causant_reader_free
  end subroutine

  subroutine open(self, path, options, stat, errmsg)
    class(causant_reader), intent(inout) :: self
    character(*), intent(in) :: path
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options)) c%status = causant_reader_open(c_text(path), c%options, c%made, c%error)
    call c%give(self, stat, errmsg)
  end subroutine

  !> The next rows, or with 0 all that remain. At the end of the file, `batch` is empty.
  subroutine next(self, most_rows, batch, stat, errmsg)
    class(causant_reader), intent(inout) :: self
    integer, intent(in) :: most_rows
    type(causant_data), intent(inout) :: batch
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    c%status = causant_reader_next(raw(self), int(most_rows, c_int64_t), c%made, c%error)
    call c%give(batch, stat, errmsg)
  end subroutine
end module
