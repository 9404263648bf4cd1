! Tables (data.h).
module causant_data_module
  use causant_c
  use causant_calls_module
  use causant_handles_module
  use causant_layouts_module
  use causant_result_module
  use causant_texts_module
  implicit none
  private
  public :: causant_data, raw_tables

  !> Named columns of equal length. `append` adds a vector, or the columns of a matrix, of reals or
  !> integers of 32 or 64 bits. NaN is a missing cell, and `kind` a CAUSANT_KIND_ code.
  type, extends(described) :: causant_data
  contains
    procedure, nopass :: list_functions
    procedure :: read, append_labels, append_text, declare
    procedure :: row_count, column_count, names, find, kind => column_kind, labels, values, line
    procedure, private :: append_f64, append_f32, append_i32, append_i64, select_names, select_at
    generic :: append => append_f64, append_f32, append_i32, append_i64
    generic :: select => select_names, select_at
    procedure, private :: assign_data
    generic :: assignment(=) => assign_data
  end type

contains

  impure elemental subroutine assign_data(self, other)
    class(causant_data), intent(inout) :: self
    class(causant_data), intent(in) :: other

    call share(self, other)
  end subroutine

  subroutine list_functions(functions)
    type(c_functions), intent(inout) :: functions

    functions%free => causant_data_free
    functions%create => causant_data_create
    functions%describe => causant_data_describe
  end subroutine

  !> Reads a file of separated values. The warnings of `describe` say what the reader assumed.
  subroutine read(self, path, options, stat, errmsg)
    class(causant_data), intent(inout) :: self
    character(*), intent(in) :: path
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options)) c%status = causant_data_read(c_text(path), c%options, c%made, c%error)
    call c%give(self, stat, errmsg)
  end subroutine

  subroutine append_f64(self, values, names, kind, stat, errmsg)
    class(causant_data), intent(inout) :: self
    real(c_double), intent(in), target :: values(..)
    character(*), intent(in), optional :: names(:)
    integer, intent(in), optional :: kind
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call append_block(self, causant_data_append_f64, values, 64, names, kind, stat, errmsg)
  end subroutine

  subroutine append_f32(self, values, names, kind, stat, errmsg)
    class(causant_data), intent(inout) :: self
    real(c_float), intent(in), target :: values(..)
    character(*), intent(in), optional :: names(:)
    integer, intent(in), optional :: kind
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call append_block(self, causant_data_append_f32, values, 32, names, kind, stat, errmsg)
  end subroutine

  subroutine append_i32(self, values, names, kind, stat, errmsg)
    class(causant_data), intent(inout) :: self
    integer(c_int32_t), intent(in), target :: values(..)
    character(*), intent(in), optional :: names(:)
    integer, intent(in), optional :: kind
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call append_block(self, causant_data_append_i32, values, 32, names, kind, stat, errmsg)
  end subroutine

  subroutine append_i64(self, values, names, kind, stat, errmsg)
    class(causant_data), intent(inout) :: self
    integer(c_int64_t), intent(in), target :: values(..)
    character(*), intent(in), optional :: names(:)
    integer, intent(in), optional :: kind
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call append_block(self, causant_data_append_i64, values, 64, names, kind, stat, errmsg)
  end subroutine

  subroutine append_block(self, append, values, bits, names, kind, stat, errmsg)
    class(causant_data), intent(inout) :: self
    procedure(causant_data_append_f64) :: append
    type(*), intent(in), target :: values(..)
    integer, intent(in) :: bits
    character(*), intent(in), optional :: names(:)
    integer, intent(in), optional :: kind
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_texts), target :: list
    type(layout) :: cells
    type(c_call) :: c

    call find_layout(c, values, bits, cells)
    call list%set(names)
    if (present(names)) call c%require(list%count == cells%columns, 'each column needs one name')
    call c%ensure(self)
    if (c%ready()) &
      c%status = append(raw(self), list%pointers, cells%first, cells%rows, cells%columns, &
          cells%row_stride, cells%column_stride, kind_or(CAUSANT_KIND_CONTINUOUS, kind), c%error)
    call c%finish(stat, errmsg)
  end subroutine

  integer function kind_or(default, kind)
    integer, intent(in) :: default
    integer, intent(in), optional :: kind

    kind_or = default
    if (present(kind)) kind_or = kind
  end function

  !> Adds a categorical or ordinal column. The first label has the code 0, and -1 is a missing cell.
  subroutine append_labels(self, name, codes, labels, kind, stat, errmsg)
    class(causant_data), intent(inout) :: self
    character(*), intent(in) :: name
    integer(c_int32_t), intent(in), target :: codes(:)
    character(*), intent(in) :: labels(:)
    integer, intent(in), optional :: kind
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_texts), target :: list
    type(layout) :: cells
    type(c_call) :: c

    call find_layout(c, codes, 32, cells)
    call list%set(labels)
    call c%ensure(self)
    if (c%ready()) &
      c%status = causant_data_append_labels(raw(self), c_text(name), cells%first, cells%rows, &
          cells%row_stride, list%pointers, list%count, kind_or(CAUSANT_KIND_CATEGORICAL, kind), &
          c%error)
    call c%finish(stat, errmsg)
  end subroutine

  !> Adds a categorical column. A blank text is a missing cell.
  subroutine append_text(self, name, cells, stat, errmsg)
    class(causant_data), intent(inout) :: self
    character(*), intent(in) :: name, cells(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_texts), target :: list
    type(c_call) :: c

    call list%set(cells)
    where (cells == '') list%pointers = c_null_ptr
    call c%ensure(self)
    if (c%ready()) &
      c%status = causant_data_append_text(raw(self), c_text(name), list%pointers, list%count, &
          c%error)
    call c%finish(stat, errmsg)
  end subroutine

  !> A table of some columns, by name or by position, which shares their storage.
  subroutine select_names(self, columns, selected, stat, errmsg)
    class(causant_data), intent(in) :: self
    character(*), intent(in) :: columns(:)
    type(causant_data), intent(inout) :: selected
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int64_t), allocatable :: offsets(:)
    integer :: j
    type(c_call) :: c

    allocate (offsets(size(columns)))
    do j = 1, size(columns)
      if (c%ready()) &
        c%status = causant_data_find(raw(self), c_text(columns(j)), offsets(j), c%error)
    end do
    if (c%ready()) &
      c%status = causant_data_select(raw(self), offsets, size(offsets, kind=c_int64_t), c%made, &
          c%error)
    call c%give(selected, stat, errmsg)
  end subroutine

  subroutine select_at(self, columns, selected, stat, errmsg)
    class(causant_data), intent(in) :: self
    integer, intent(in) :: columns(:)
    type(causant_data), intent(inout) :: selected
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    call require_columns(c, self, columns)
    if (c%ready()) &
      c%status = causant_data_select(raw(self), columns - 1_c_int64_t, size(columns, &
          kind=c_int64_t), c%made, c%error)
    call c%give(selected, stat, errmsg)
  end subroutine

  subroutine require_columns(c, data, columns)
    type(c_call), intent(inout) :: c
    type(causant_data), intent(in) :: data
    integer, intent(in) :: columns(:)
    integer :: count

    count = data%column_count()
    call c%require(all(columns >= 1 .and. columns <= count), &
        'a column must be from 1 to column_count()')
  end subroutine

  !> The table under the options `columns`, `exclude`, `categorical`, `ordinal` and `na`.
  subroutine declare(self, declared, options, stat, errmsg)
    class(causant_data), intent(in) :: self
    type(causant_data), intent(inout) :: declared
    class(*), intent(in) :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options)) c%status = causant_data_declare(raw(self), c%options, c%made, c%error)
    call c%give(declared, stat, errmsg)
  end subroutine

  integer(c_int64_t) function row_count(self)
    class(causant_data), intent(in) :: self

    row_count = causant_data_row_count(raw(self))
  end function

  integer function column_count(self)
    class(causant_data), intent(in) :: self

    column_count = int(causant_data_column_count(raw(self)))
  end function

  subroutine names(self, texts)
    class(causant_data), intent(in) :: self
    character(:), allocatable, intent(out) :: texts(:)
    integer(c_int64_t) :: j

    call from_c([(causant_data_column_name(raw(self), j), j = 0, self%column_count() - 1)], texts)
  end subroutine

  !> The position of a column, or 0 if there is none of that name.
  integer function find(self, name)
    class(causant_data), intent(in) :: self
    character(*), intent(in) :: name
    integer(c_int64_t) :: offset

    find = 0
    if (causant_data_find(raw(self), c_text(name), offset) == CAUSANT_OK) find = int(offset) + 1
  end function

  !> A CAUSANT_KIND_ code, or -1 if there is no such column.
  integer function column_kind(self, column)
    class(causant_data), intent(in) :: self
    integer, intent(in) :: column

    column_kind = causant_data_column_kind(raw(self), column - 1_c_int64_t)
  end function

  !> In the order of their codes; none if the column holds numbers.
  subroutine labels(self, column, texts)
    class(causant_data), intent(in) :: self
    integer, intent(in) :: column
    character(:), allocatable, intent(out) :: texts(:)
    integer(c_int64_t) :: code, count

    count = causant_data_label_count(raw(self), column - 1_c_int64_t)
    call from_c([(causant_data_label(raw(self), column - 1_c_int64_t, code), code = 0, &
        count - 1)], texts)
  end subroutine

  !> Writes a column's numbers, or the codes of its labels.
  subroutine values(self, column, cells, stat, errmsg)
    class(causant_data), intent(in) :: self
    integer, intent(in) :: column
    real(c_double), intent(inout), target :: cells(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(layout) :: out
    type(c_call) :: c

    call require_columns(c, self, [column])
    call find_output(c, cells, out, self%row_count())
    if (c%ready()) &
      c%status = causant_data_values(raw(self), column - 1_c_int64_t, out%first, out%row_stride, &
          c%error)
    call c%finish(stat, errmsg)
  end subroutine

  !> The line of its file on which a row begins, or 0 if it has none.
  integer(c_int64_t) function line(self, row)
    class(causant_data), intent(in) :: self
    integer, intent(in) :: row

    line = causant_data_line(raw(self), row - 1_c_int64_t)
  end function

  function raw_tables(tables)
    type(causant_data), intent(in) :: tables(:)
    type(c_ptr) :: raw_tables(size(tables))
    integer :: i

    do i = 1, size(tables)
      raw_tables(i) = raw(tables(i))
    end do
  end function
end module
