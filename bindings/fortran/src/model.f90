! What the models have in common: their files (model.h), and applying them to rows.
module causant_model_module
  use causant_c
  use causant_calls_module
  use causant_data_module
  use causant_handles_module
  use causant_layouts_module
  use causant_result_module
  use causant_texts_module
  implicit none
  private
  public :: causant_model, saved, applicable

  !> A file of a kind that is not known beforehand: `load` it, ask its `kind`, and give it to the
  !> `from_model` of that type.
  type, extends(handle) :: causant_model
  contains
    procedure, nopass :: list_functions
    procedure :: load => load_model, from_bytes => model_from_bytes, kind => model_kind
    procedure, private :: assign_model
    generic :: assignment(=) => assign_model
  end type

  type, abstract, extends(described) :: saved
  contains
    procedure :: save, to_bytes, load, from_bytes, from_model
  end type

  type, abstract, extends(saved) :: applicable
  contains
    procedure :: outputs, apply
  end type

contains

  impure elemental subroutine assign_model(self, other)
    class(causant_model), intent(inout) :: self
    class(causant_model), intent(in) :: other

    call share(self, other)
  end subroutine

  subroutine list_functions(functions)
    type(c_functions), intent(inout) :: functions

    functions%free => causant_model_free
  end subroutine

  subroutine load_model(self, path, stat, errmsg)
    class(causant_model), intent(inout) :: self
    character(*), intent(in) :: path
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    c%status = causant_model_load(c_text(path), c%made, c%error)
    call c%give(self, stat, errmsg)
  end subroutine

  subroutine model_from_bytes(self, bytes, stat, errmsg)
    class(causant_model), intent(inout) :: self
    character(*), intent(in) :: bytes
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    c%status = causant_model_from_bytes(bytes, len(bytes, c_int64_t), c%made, c%error)
    call c%give(self, stat, errmsg)
  end subroutine

  !> Such as "density".
  subroutine model_kind(self, noun)
    class(causant_model), intent(in) :: self
    character(:), allocatable, intent(out) :: noun

    call from_c(causant_model_kind(raw(self)), noun)
  end subroutine

  !> Writes a model file, which loads in any language. A failure leaves an old file whole.
  subroutine save(self, path, stat, errmsg)
    class(saved), intent(in) :: self
    character(*), intent(in) :: path
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_functions) :: functions
    type(c_call) :: c

    functions = functions_of(self)
    c%status = functions%save(raw(self), c_text(path), c%error)
    call c%finish(stat, errmsg)
  end subroutine

  subroutine to_bytes(self, bytes, stat, errmsg)
    class(saved), intent(in) :: self
    character(:), allocatable, intent(out) :: bytes
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_functions) :: functions
    type(c_call) :: c

    functions = functions_of(self)
    c%status = functions%to_bytes(raw(self), c%made, c%error)
    call c%give_text(bytes, stat, errmsg)
  end subroutine

  !> A file of another kind of model is refused.
  subroutine load(self, path, stat, errmsg)
    class(saved), intent(inout) :: self
    character(*), intent(in) :: path
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(causant_model) :: model

    call model%load(path, stat, errmsg)
    call self%free()
    if (.not. model%is_empty()) call self%from_model(model, stat, errmsg)
  end subroutine

  subroutine from_bytes(self, bytes, stat, errmsg)
    class(saved), intent(inout) :: self
    character(*), intent(in) :: bytes
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(causant_model) :: model

    call model%from_bytes(bytes, stat, errmsg)
    call self%free()
    if (.not. model%is_empty()) call self%from_model(model, stat, errmsg)
  end subroutine

  subroutine from_model(self, model, stat, errmsg)
    class(saved), intent(inout) :: self
    type(causant_model), intent(in) :: model
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_functions) :: functions
    type(c_call) :: c

    functions = functions_of(self)
    c%status = functions%take(raw(model), c%made, c%error)
    call c%give(self, stat, errmsg)
  end subroutine

  !> The `names` of the columns that `apply` writes.
  subroutine outputs(self, result, operation, options, stat, errmsg)
    class(applicable), intent(in) :: self
    type(causant_result), intent(inout) :: result
    character(*), intent(in), optional :: operation
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_functions) :: functions
    type(c_call) :: c

    functions = functions_of(self)
    if (c%ready(options, operation)) &
      c%status = functions%outputs(raw(self), c%method, c%options, c%made, c%error)
    call c%give(result, stat, errmsg)
  end subroutine

  !> Writes a row of outputs for each row of `data`. `result` gets the warnings.
  subroutine apply(self, data, values, result, operation, options, stat, errmsg)
    class(applicable), intent(in) :: self
    type(causant_data), intent(in) :: data
    real(c_double), intent(inout), target :: values(..)
    type(causant_result), intent(inout) :: result
    character(*), intent(in), optional :: operation
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_functions) :: functions
    type(layout) :: out
    type(c_call) :: c

    functions = functions_of(self)
    call find_output(c, values, out, data%row_count())
    if (c%ready(options, operation)) &
      c%status = functions%apply(raw(self), raw(data), c%method, c%options, out%first, &
          out%columns, out%row_stride, out%column_stride, c%made, c%error)
    call c%give(result, stat, errmsg)
  end subroutine
end module
