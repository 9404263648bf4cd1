! Structural equation models (sem.h).
module causant_sem_module
  use causant_c
  use causant_calls_module
  use causant_data_module
  use causant_graph_module
  use causant_handles_module
  use causant_model_module
  use causant_texts_module
  implicit none
  private
  public :: causant_sem

  type, extends(saved) :: causant_sem
  contains
    procedure, nopass :: list_functions
    procedure :: parse, create, fit, intervene, sample, counterfactual, graph, summary
    procedure, private :: assign_sem
    generic :: assignment(=) => assign_sem
  end type

contains

  impure elemental subroutine assign_sem(self, other)
    class(causant_sem), intent(inout) :: self
    class(causant_sem), intent(in) :: other

    call share(self, other)
  end subroutine

  subroutine list_functions(functions)
    type(c_functions), intent(inout) :: functions

    functions%free => causant_sem_free
    functions%describe => causant_sem_describe
    functions%save => causant_sem_save
    functions%to_bytes => causant_sem_to_bytes
    functions%take => causant_model_sem
  end subroutine

  !> From equations such as "x = normal(0, 1); y = 2 * sin(x) + uniform(-1, 1)".
  subroutine parse(self, equations, stat, errmsg)
    class(causant_sem), intent(inout) :: self
    character(*), intent(in) :: equations
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    c%status = causant_sem_parse(c_text(equations), c%made, c%error)
    call c%give(self, stat, errmsg)
  end subroutine

  !> By "coefficients", "random_linear" or "random_nonlinear".
  subroutine create(self, method, options, stat, errmsg)
    class(causant_sem), intent(inout) :: self
    character(*), intent(in), optional :: method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options, method)) &
      c%status = causant_sem_create(c%method, c%options, c%made, c%error)
    call c%give(self, stat, errmsg)
  end subroutine

  !> To the DAG of the option `graph`.
  subroutine fit(self, data, method, options, stat, errmsg)
    class(causant_sem), intent(inout) :: self
    type(causant_data), intent(in) :: data
    character(*), intent(in), optional :: method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options, method)) &
      c%status = causant_sem_fit(raw(data), c%method, c%options, c%made, c%error)
    call c%give(self, stat, errmsg)
  end subroutine

  !> The model with equations such as "dose = 2" in place of their nodes' own.
  subroutine intervene(self, equations, intervened, stat, errmsg)
    class(causant_sem), intent(in) :: self
    character(*), intent(in) :: equations
    type(causant_sem), intent(inout) :: intervened
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    c%status = causant_sem_intervene(raw(self), c_text(equations), c%made, c%error)
    call c%give(intervened, stat, errmsg)
  end subroutine

  subroutine sample(self, rows, drawn, options, stat, errmsg)
    class(causant_sem), intent(in) :: self
    integer, intent(in) :: rows
    type(causant_data), intent(inout) :: drawn
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options)) &
      c%status = causant_sem_sample(raw(self), int(rows, c_int64_t), c%options, c%made, c%error)
    call c%give(drawn, stat, errmsg)
  end subroutine

  !> What each row would have been under the intervention of the option `do`.
  subroutine counterfactual(self, data, imagined, options, stat, errmsg)
    class(causant_sem), intent(in) :: self
    type(causant_data), intent(in) :: data
    type(causant_data), intent(inout) :: imagined
    class(*), intent(in) :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    if (c%ready(options)) &
      c%status = causant_sem_counterfactual(raw(self), raw(data), c%options, c%made, c%error)
    call c%give(imagined, stat, errmsg)
  end subroutine

  subroutine graph(self, dag, stat, errmsg)
    class(causant_sem), intent(in) :: self
    type(causant_graph), intent(inout) :: dag
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    c%status = causant_sem_graph(raw(self), c%made, c%error)
    call c%give(dag, stat, errmsg)
  end subroutine

  !> An equation for each node, a line each.
  subroutine summary(self, text, stat, errmsg)
    class(causant_sem), intent(in) :: self
    character(:), allocatable, intent(out) :: text
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    c%status = causant_sem_summary(raw(self), c%made, c%error)
    call c%give_text(text, stat, errmsg)
  end subroutine
end module
