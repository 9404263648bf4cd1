! What is known of a graph beforehand (knowledge.h).
module causant_knowledge_module
  use causant_c
  use causant_calls_module
  use causant_handles_module
  use causant_result_module
  use causant_texts_module
  implicit none
  private
  public :: causant_knowledge

  !> Required edges, forbidden edges and tiers, for the option `knowledge` of a search.
  type, extends(described) :: causant_knowledge
  contains
    procedure, nopass :: list_functions
    procedure :: read, parse, require, forbid, add_tier
    procedure, private :: assign_knowledge
    generic :: assignment(=) => assign_knowledge
  end type

contains

  impure elemental subroutine assign_knowledge(self, other)
    class(causant_knowledge), intent(inout) :: self
    class(causant_knowledge), intent(in) :: other

    call share(self, other)
  end subroutine

  subroutine list_functions(functions)
    type(c_functions), intent(inout) :: functions

    functions%free => causant_knowledge_free
    functions%create => causant_knowledge_create
    functions%describe => causant_knowledge_describe
    functions%set_option => causant_options_set_knowledge
  end subroutine

  !> Reads a file in Tetrad's format.
  subroutine read(self, path, stat, errmsg)
    class(causant_knowledge), intent(inout) :: self
    character(*), intent(in) :: path
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    c%status = causant_knowledge_read(c_text(path), c%made, c%error)
    call c%give(self, stat, errmsg)
  end subroutine

  subroutine parse(self, text, stat, errmsg)
    class(causant_knowledge), intent(inout) :: self
    character(*), intent(in) :: text
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    c%status = causant_knowledge_parse(text, len(text, c_int64_t), c%made, c%error)
    call c%give(self, stat, errmsg)
  end subroutine

  subroutine require(self, cause, effect, stat, errmsg)
    class(causant_knowledge), intent(inout) :: self
    character(*), intent(in) :: cause, effect
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    call c%ensure(self)
    if (c%ready()) &
      c%status = causant_knowledge_require(raw(self), c_text(cause), c_text(effect), c%error)
    call c%finish(stat, errmsg)
  end subroutine

  subroutine forbid(self, cause, effect, stat, errmsg)
    class(causant_knowledge), intent(inout) :: self
    character(*), intent(in) :: cause, effect
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    call c%ensure(self)
    if (c%ready()) &
      c%status = causant_knowledge_forbid(raw(self), c_text(cause), c_text(effect), c%error)
    call c%finish(stat, errmsg)
  end subroutine

  !> None of its columns causes one of an earlier tier. A sealed tier has no edges inside it.
  subroutine add_tier(self, names, sealed, stat, errmsg)
    class(causant_knowledge), intent(inout) :: self
    character(*), intent(in) :: names(:)
    logical, intent(in), optional :: sealed
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_texts), target :: list
    integer(c_int32_t) :: flag
    type(c_call) :: c

    flag = 0
    if (present(sealed)) flag = merge(1, 0, sealed)
    call list%set(names)
    call c%ensure(self)
    if (c%ready()) &
      c%status = causant_knowledge_add_tier(raw(self), list%pointers, list%count, flag, c%error)
    call c%finish(stat, errmsg)
  end subroutine
end module
