! Components and dimension reduction (transform.h).
module causant_transform_module
  use causant_c
  use causant_calls_module
  use causant_data_module
  use causant_handles_module
  use causant_model_module
  implicit none
  private
  public :: causant_transform

  !> The operations of `apply` are "components", "components_y", "inverse" and "reconstruct".
  type, extends(applicable) :: causant_transform
  contains
    procedure, nopass :: list_functions
    procedure :: fit, component_count
    procedure, private :: assign_transform
    generic :: assignment(=) => assign_transform
  end type

contains

  impure elemental subroutine assign_transform(self, other)
    class(causant_transform), intent(inout) :: self
    class(causant_transform), intent(in) :: other

    call share(self, other)
  end subroutine

  subroutine list_functions(functions)
    type(c_functions), intent(inout) :: functions

    functions%free => causant_transform_free
    functions%describe => causant_transform_describe
    functions%save => causant_transform_save
    functions%to_bytes => causant_transform_to_bytes
    functions%take => causant_model_transform
    functions%outputs => causant_transform_outputs
    functions%apply => causant_transform_apply
  end subroutine

  !> By default "pca". Methods such as "cca" need `y`.
  subroutine fit(self, x, y, method, options, stat, errmsg)
    class(causant_transform), intent(inout) :: self
    type(causant_data), intent(in) :: x
    type(causant_data), intent(in), optional :: y
    character(*), intent(in), optional :: method
    class(*), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: c

    call c%require_filled(y, 'y')
    if (c%ready(options, method)) &
      c%status = causant_transform_fit(raw(x), raw(y), c%method, c%options, c%made, c%error)
    call c%give(self, stat, errmsg)
  end subroutine

  integer function component_count(self)
    class(causant_transform), intent(in) :: self

    component_count = int(causant_transform_component_count(raw(self)))
  end function
end module
