! Classifiers that label whole samples of two variables (classifier.h).
module causant_classifier_module
  use causant_c
  use causant_calls_module
  use causant_data_module
  use causant_handles_module
  use causant_model_module
  use causant_result_module
  use causant_texts_module
  implicit none
  private
  public :: causant_classifier

  !> Its pairs are tables of two columns.
  type, extends(saved) :: causant_classifier
  contains
    procedure, nopass :: list_functions
    procedure :: train, pretrained, apply, features
    procedure, private :: assign_classifier
    generic :: assignment(=) => assign_classifier
  end type

contains

  impure elemental subroutine assign_classifier(self, other)
    class(causant_classifier), intent(inout) :: self
    class(causant_classifier), intent(in) :: other

    call share(self, other)
  end subroutine

  subroutine list_functions(functions)
    type(c_functions), intent(inout) :: functions

    functions%free => causant_classifier_free
    functions%describe => causant_classifier_describe
    functions%save => causant_classifier_save
    functions%to_bytes => causant_classifier_to_bytes
    functions%take => causant_model_classifier
  end subroutine

  !> On pairs and their CAUSANT_RELATION_ codes or, without them, on synthetic pairs.
  subroutine train(self, pairs, relations, method, options, stat, errmsg)
    class(causant_classifier), intent(inout) :: self
    type(causant_data), intent(in), optional :: pairs(:)
    integer(c_int32_t), intent(in), contiguous, optional :: relations(:)
    character(*), intent(in), optional :: method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_ptr), allocatable :: tables(:)
    integer(c_int64_t) :: count
    type(c_call) :: c

    count = 0
    if (present(relations)) count = size(relations)
    allocate (tables(0))
    if (present(pairs)) tables = raw_tables(pairs)
    call c%require(size(tables) == count, 'each pair needs one relation')
    if (c%ready(options, method)) &
      c%status = causant_classifier_train(tables, relations, count, c%method, c%options, c%made, &
          c%error)
    call c%give(self, stat, errmsg)
  end subroutine

  !> "evidence", "rcc", "ncc", "time" or "rcc_graph".
  subroutine pretrained(self, name, stat, errmsg)
    class(causant_classifier), intent(inout) :: self
    character(*), intent(in) :: name
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    c%status = causant_classifier_pretrained(c_text(name), c%made, c%error)
    call c%give(self, stat, errmsg)
  end subroutine

  !> As causant_direction_pairs.
  subroutine apply(self, pairs, result, options, stat, errmsg)
    class(causant_classifier), intent(in) :: self
    type(causant_data), intent(in) :: pairs(:)
    type(causant_result), intent(inout) :: result
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options)) &
      c%status = causant_classifier_apply(raw(self), raw_tables(pairs), size(pairs, &
          kind=c_int64_t), c%options, c%made, c%error)
    call c%give(result, stat, errmsg)
  end subroutine

  !> The matrix `features` on which it decides, with a row for the pair and one for its mirror
  !> image.
  subroutine features(self, pair, result, options, stat, errmsg)
    class(causant_classifier), intent(in) :: self
    type(causant_data), intent(in) :: pair
    type(causant_result), intent(inout) :: result
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options)) &
      c%status = causant_classifier_features(raw(self), raw(pair), c%options, c%made, c%error)
    call c%give(result, stat, errmsg)
  end subroutine
end module
