! Causal graphs (graph.h, graph_tools.h, graph_trust.h, effect.h).
module causant_graph_module
  use causant_c
  use causant_calls_module
  use causant_data_module
  use causant_handles_module
  use causant_result_module
  use causant_texts_module
  implicit none
  private
  public :: causant_graph

  !> Named nodes, and edges with marks such as "-->", "---" and "o->".
  type, extends(described) :: causant_graph
  contains
    procedure, nopass :: list_functions
    procedure :: create, read, parse, from_result, nodes, edges, to_text, write
    procedure :: convert, separated, compare, check, adjustment
    procedure, private :: assign_graph
    generic :: assignment(=) => assign_graph
  end type

contains

  impure elemental subroutine assign_graph(self, other)
    class(causant_graph), intent(inout) :: self
    class(causant_graph), intent(in) :: other

    call share(self, other)
  end subroutine

  subroutine list_functions(functions)
    type(c_functions), intent(inout) :: functions

    functions%free => causant_graph_free
    functions%describe => causant_graph_describe
    functions%set_option => causant_options_set_graph
  end subroutine

  !> Edge i joins `nodes(from(i))` to `nodes(to(i))`. Without `marks`, all are "-->".
  subroutine create(self, nodes, from, to, marks, kind, stat, errmsg)
    class(causant_graph), intent(inout) :: self
    character(*), intent(in) :: nodes(:)
    integer, intent(in) :: from(:), to(:)
    character(*), intent(in), optional :: marks(:), kind
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_texts), target :: node_list, mark_list
    type(c_call) :: c

    call node_list%set(nodes)
    call mark_list%set(marks)
    call c%require(size(from) == size(to), 'from and to differ in size')
    if (present(marks)) call c%require(size(marks) == size(to), 'each edge needs one mark')
    call c%require(all([from, to] >= 1 .and. [from, to] <= size(nodes)), &
        'from and to must be from 1 to size(nodes)')
    if (c%ready(method=kind)) c%status = causant_graph_create(node_list%pointers, node_list%count, &
        from - 1_c_int64_t, mark_list%pointers, to - 1_c_int64_t, size(to, kind=c_int64_t), &
        c%method, c%made, c%error)
    call c%give(self, stat, errmsg)
  end subroutine

  !> Reads a file in any format of `to_text` but "dot".
  subroutine read(self, path, stat, errmsg)
    class(causant_graph), intent(inout) :: self
    character(*), intent(in) :: path
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    c%status = causant_graph_read(c_text(path), c%made, c%error)
    call c%give(self, stat, errmsg)
  end subroutine

  subroutine parse(self, text, stat, errmsg)
    class(causant_graph), intent(inout) :: self
    character(*), intent(in) :: text
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    c%status = causant_graph_parse(text, len(text, c_int64_t), c%made, c%error)
    call c%give(self, stat, errmsg)
  end subroutine

  !> Takes the graph that a result holds, as that of causant_analyze does under "graph".
  subroutine from_result(self, result, key, stat, errmsg)
    class(causant_graph), intent(inout) :: self
    type(causant_result), intent(in) :: result
    character(*), intent(in) :: key
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    c%status = causant_result_graph(raw(result), c_text(key), c%made, c%error)
    call c%give(self, stat, errmsg)
  end subroutine

  subroutine nodes(self, names)
    class(causant_graph), intent(in) :: self
    character(:), allocatable, intent(out) :: names(:)
    integer(c_int64_t) :: i, count

    count = causant_graph_node_count(raw(self))
    call from_c([(causant_graph_node_name(raw(self), i), i = 0, count - 1)], names)
  end subroutine

  !> As in `create`, sorted by the names of their nodes.
  subroutine edges(self, from, to, marks, stat, errmsg)
    class(causant_graph), intent(in) :: self
    integer, allocatable, intent(out) :: from(:), to(:)
    character(3), allocatable, intent(out) :: marks(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int64_t) :: i, count, ends(2)
    type(c_ptr) :: mark
    type(c_call) :: c

    count = causant_graph_edge_count(raw(self))
    allocate (from(count), to(count), marks(count))
    call c%require_filled(self, 'the graph')
    do i = 1, count
      c%status = causant_graph_edge(raw(self), i - 1, ends(1), mark, ends(2), c%error)
      if (.not. c%ready()) exit
      from(i) = int(ends(1)) + 1
      to(i) = int(ends(2)) + 1
      call copy_bytes(mark, marks(i))
    end do
    call c%finish(stat, errmsg)
  end subroutine

  !> As "dot", "json", "graphml", "matrix", "edges" or "tetrad".
  subroutine to_text(self, format, text, stat, errmsg)
    class(causant_graph), intent(in) :: self
    character(*), intent(in) :: format
    character(:), allocatable, intent(out) :: text
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    c%status = causant_graph_to_text(raw(self), c_text(format), c%made, c%error)
    call c%give_text(text, stat, errmsg)
  end subroutine

  !> Without a format, the path's extension decides.
  subroutine write(self, path, format, stat, errmsg)
    class(causant_graph), intent(in) :: self
    character(*), intent(in) :: path
    character(*), intent(in), optional :: format
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(method=format)) c%status = causant_graph_write(raw(self), c_text(path), c%method, &
        c%error)
    call c%finish(stat, errmsg)
  end subroutine

  !> Its equivalence class ("cpdag", "pag"), one member ("dag", "mag") or its skeleton
  !> ("undirected").
  subroutine convert(self, kind, converted, options, stat, errmsg)
    class(causant_graph), intent(in) :: self
    character(*), intent(in) :: kind
    type(causant_graph), intent(inout) :: converted
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options)) &
      c%status = causant_graph_convert(raw(self), c_text(kind), c%options, c%made, c%error)
    call c%give(converted, stat, errmsg)
  end subroutine

  !> Whether it implies that the nodes `x` are independent of `y`, given `given`.
  subroutine separated(self, x, y, is_separated, given, stat, errmsg)
    class(causant_graph), intent(in) :: self
    character(*), intent(in) :: x(:), y(:)
    logical, intent(out) :: is_separated
    character(*), intent(in), optional :: given(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_texts), target :: xs, ys, others
    integer(c_int32_t) :: answer
    type(c_call) :: c

    call xs%set(x)
    call ys%set(y)
    call others%set(given)
    c%status = causant_graph_separated(raw(self), xs%pointers, xs%count, ys%pointers, ys%count, &
        others%pointers, others%count, answer, c%error)
    if (c%ready()) is_separated = answer /= 0
    call c%finish(stat, errmsg)
  end subroutine

  !> The structural Hamming distance `shd`, `precision`, `recall` and the table `differences`.
  subroutine compare(self, truth, result, stat, errmsg)
    class(causant_graph), intent(in) :: self
    type(causant_graph), intent(in) :: truth
    type(causant_result), intent(inout) :: result
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    c%status = causant_graph_compare(raw(self), raw(truth), c%made, c%error)
    call c%give(result, stat, errmsg)
  end subroutine

  !> Tests the independences that it implies: `p_value`, and the table `failed`.
  subroutine check(self, data, result, options, stat, errmsg)
    class(causant_graph), intent(in) :: self
    type(causant_data), intent(in) :: data
    type(causant_result), intent(inout) :: result
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options)) &
      c%status = causant_graph_check(raw(self), raw(data), c%options, c%made, c%error)
    call c%give(result, stat, errmsg)
  end subroutine

  !> The sets to adjust for in estimating the effect of `x` on `y`: `optimal`, `minimal`, `parents`.
  subroutine adjustment(self, x, y, result, options, stat, errmsg)
    class(causant_graph), intent(in) :: self
    character(*), intent(in) :: x, y
    type(causant_result), intent(inout) :: result
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options)) &
      c%status = causant_graph_adjustment(raw(self), c_text(x), c_text(y), c%options, c%made, &
          c%error)
    call c%give(result, stat, errmsg)
  end subroutine
end module
