! Causes, from tables (graph.h, graph_trust.h, effect.h, direction.h).
module causant_causal_module
  use causant_c, c_direction_pairs => causant_direction_pairs, &
    c_direction_table => causant_direction_table, c_direction_time => causant_direction_time
  use causant_calls_module
  use causant_data_module
  use causant_graph_module
  use causant_handles_module
  use causant_result_module
  use causant_texts_module
  implicit none
  private
  public :: causant_discover, causant_bootstrap, causant_effect, causant_direction
  public :: causant_direction_pairs, causant_direction_table, causant_direction_time
  public :: causant_generate_pair

  ! gfortran would confuse a procedure of the same name with the C function.
  interface causant_direction_pairs
    module procedure direction_pairs
  end interface

  interface causant_direction_table
    module procedure direction_table
  end interface

  interface causant_direction_time
    module procedure direction_time
  end interface

contains

  !> Learns a graph of the columns. Its description has the evidence and the warnings.
  subroutine causant_discover(data, graph, method, options, stat, errmsg)
    type(causant_data), intent(in) :: data
    type(causant_graph), intent(inout) :: graph
    character(*), intent(in), optional :: method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options, method)) &
      c%status = causant_graph_discover(raw(data), c%method, c%options, c%made, c%error)
    call c%give(graph, stat, errmsg)
  end subroutine

  !> Runs a search on resamples. The table `edges` has the `frequency` of each edge.
  subroutine causant_bootstrap(data, result, method, options, stat, errmsg)
    type(causant_data), intent(in) :: data
    type(causant_result), intent(inout) :: result
    character(*), intent(in), optional :: method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options, method)) &
      c%status = causant_graph_bootstrap(raw(data), c%method, c%options, c%made, c%error)
    call c%give(result, stat, errmsg)
  end subroutine

  !> The average `effect` of the column `x` on `y`, adjusted by the option `graph` or `given`.
  subroutine causant_effect(data, x, y, result, method, options, stat, errmsg)
    type(causant_data), intent(in) :: data
    character(*), intent(in) :: x, y
    type(causant_result), intent(inout) :: result
    character(*), intent(in), optional :: method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options, method)) &
      c%status = causant_effect_estimate(raw(data), c_text(x), c_text(y), c%method, c%options, &
          c%made, c%error)
    call c%give(result, stat, errmsg)
  end subroutine

  !> Which causes which: `decision`, `probability`, and a `score` that is positive if `x` causes
  !> `y`.
  subroutine causant_direction(x, y, result, method, options, stat, errmsg)
    type(causant_data), intent(in) :: x, y
    type(causant_result), intent(inout) :: result
    character(*), intent(in), optional :: method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options, method)) &
      c%status = causant_direction_pair(raw(x), raw(y), c%method, c%options, c%made, c%error)
    call c%give(result, stat, errmsg)
  end subroutine

  !> The same for tables of two columns: the list `score`, and the table `pairs`.
  subroutine direction_pairs(pairs, result, method, options, stat, errmsg)
    type(causant_data), intent(in) :: pairs(:)
    type(causant_result), intent(inout) :: result
    character(*), intent(in), optional :: method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options, method)) &
      c%status = c_direction_pairs(raw_tables(pairs), size(pairs, kind=c_int64_t), c%method, &
          c%options, c%made, c%error)
    call c%give(result, stat, errmsg)
  end subroutine

  !> The same for all pairs of columns. In the matrix `score`, the row is x.
  subroutine direction_table(data, result, method, options, stat, errmsg)
    type(causant_data), intent(in) :: data
    type(causant_result), intent(inout) :: result
    character(*), intent(in), optional :: method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options, method)) &
      c%status = c_direction_table(raw(data), c%method, c%options, c%made, c%error)
    call c%give(result, stat, errmsg)
  end subroutine

  !> The arrow of time of one column: its `decision` is "forward", "backward" or "undecided".
  subroutine direction_time(series, result, method, options, stat, errmsg)
    type(causant_data), intent(in) :: series
    type(causant_result), intent(inout) :: result
    character(*), intent(in), optional :: method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options, method)) &
      c%status = c_direction_time(raw(series), c%method, c%options, c%made, c%error)
    call c%give(result, stat, errmsg)
  end subroutine

  !> A synthetic table of the columns x and y, by the options `seed`, `index`, `rows` and
  !> `relation`.
  subroutine causant_generate_pair(pair, recipe, options, stat, errmsg)
    type(causant_data), intent(inout) :: pair
    character(*), intent(in), optional :: recipe
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options, recipe)) &
      c%status = causant_direction_generate(c%method, c%options, c%made, c%error)
    call c%give(pair, stat, errmsg)
  end subroutine
end module
