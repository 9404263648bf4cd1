! Predictors, and their distillation (predictor.h).
module causant_predictor_module
  use causant_c
  use causant_calls_module
  use causant_data_module
  use causant_handles_module
  use causant_model_module
  implicit none
  private
  public :: causant_predictor

  !> The operations of `apply` are "predict", "probabilities", "variance" and "latent_variance".
  type, extends(applicable) :: causant_predictor
  contains
    procedure, nopass :: list_functions
    procedure :: fit, distil
    procedure, private :: assign_predictor
    generic :: assignment(=) => assign_predictor
  end type

contains

  impure elemental subroutine assign_predictor(self, other)
    class(causant_predictor), intent(inout) :: self
    class(causant_predictor), intent(in) :: other

    call share(self, other)
  end subroutine

  subroutine list_functions(functions)
    type(c_functions), intent(inout) :: functions

    functions%free => causant_predictor_free
    functions%describe => causant_predictor_describe
    functions%save => causant_predictor_save
    functions%to_bytes => causant_predictor_to_bytes
    functions%take => causant_model_predictor
    functions%outputs => causant_predictor_outputs
    functions%apply => causant_predictor_apply
  end subroutine

  !> Without `y`, the option `target` names it among the columns of `x`.
  subroutine fit(self, x, y, method, options, stat, errmsg)
    class(causant_predictor), intent(inout) :: self
    type(causant_data), intent(in) :: x
    type(causant_data), intent(in), optional :: y
    character(*), intent(in), optional :: method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    call c%require_filled(y, 'y')
    if (c%ready(options, method)) &
      c%status = causant_predictor_fit(raw(x), raw(y), c%method, c%options, c%made, c%error)
    call c%give(self, stat, errmsg)
  end subroutine

  !> Fits `y` and soft labels: those given, or those of a teacher that sees `privileged`.
  subroutine distil(self, x, y, privileged, soft_labels, teacher, method, options, stat, errmsg)
    class(causant_predictor), intent(inout) :: self
    type(causant_data), intent(in) :: x
    type(causant_data), intent(in), optional :: y, privileged, soft_labels
    type(causant_predictor), intent(in), optional :: teacher
    character(*), intent(in), optional :: method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    call c%require_filled(y, 'y')
    call c%require_filled(privileged, 'privileged')
    call c%require_filled(soft_labels, 'soft_labels')
    call c%require_filled(teacher, 'teacher')
    if (c%ready(options, method)) &
      c%status = causant_predictor_distil(raw(x), raw(y), raw(privileged), raw(soft_labels), &
          raw(teacher), c%method, c%options, c%made, c%error)
    call c%give(self, stat, errmsg)
  end subroutine
end module
