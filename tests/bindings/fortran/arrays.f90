! Arrays, texts and options on the way in and out, and what is refused.
module array_tests
  use, intrinsic :: ieee_arithmetic, only: ieee_is_nan
  use, intrinsic :: iso_fortran_env, only: real32
  use checks
  implicit none
  private
  public :: test_arrays

  real(dp), parameter :: x(6) = [0, 1, 3, 7, 8, 12], y(6) = [5, 1, 0, 2, 9, 4]
  character(:), allocatable :: text, texts(:), grid(:, :)
  character(200) :: errmsg
  integer :: stat, reports

contains

  subroutine test_arrays()
    call sections_are_read()
    call sections_are_written()
    call labels()
    call matrices_of_results()
    call options_of_each_type()
    call callbacks()
    call refusals()
  end subroutine

  subroutine sections_are_read()
    type :: point
      real(dp) :: x
      integer :: tag
    end type
    type(point), target :: points(3)
    real(dp), target :: whole(-2:3, 4)
    real(dp), pointer :: scattered(:)
    type(causant_data) :: table
    type(causant_result) :: result
    integer :: i

    whole = reshape([(i, i = 1, 24)], shape(whole))
    points = [(point(i/2.0_dp, i), i = 1, 3)]
    scattered => points%x
    call table%append(whole(3:-2:-2, 4:1:-3))
    call table%append(whole(0, 2:))
    call table%append(real(whole(:0, 1:2), real32))
    call table%append(int(whole(1:, 1), int64))
    call table%append(points%tag)
    call table%append(scattered)
    call check(near([(column(table, i), i = 1, table%column_count())], &
        [real(dp) :: 24, 22, 20, 6, 4, 2, 9, 15, 21, 1, 2, 3, 7, 8, 9, 4, 5, 6, 1, 2, 3, 0.5, 1, &
        1.5]), 'sections of each type')

    whole(:, 1) = x
    whole(:, 3) = y
    call causant_measure(whole(3:-2:-1, 1), whole(3:-2:-1, 3:3), result, method='dcor')
    call check(near(number(result, 'value'), 0.571025669751_dp), 'a measure of arrays')
    call causant_test(x, y, result, given=x**2, method='fisher_z')
    call check(near(number(result, 'partial_correlation'), &
        (correlation(x, y) - correlation(x, x**2)*correlation(y, x**2)) &
        /sqrt((1 - correlation(x, x**2)**2)*(1 - correlation(y, x**2)**2))), 'an array given')
  end subroutine

  subroutine sections_are_written()
    type(causant_data) :: a, b
    type(causant_kernel) :: open, kernel
    real(dp) :: exact(6, 6), wide(12, 7), features(6, 8), means(8)

    exact = exp(-(spread(x, 2, 6) - spread(y, 1, 6))**2/8)
    call a%append(x)
    call b%append(y)
    call open%create('gaussian', 'bandwidth=2')
    call open%fit(a, kernel)
    wide = 0
    call kernel%gram(a, b, wide(12:1:-2, 2:))
    call check(near([wide(12:1:-2, 2:)], [exact]), 'a Gram matrix in a section')
    call check(near(sum(wide), sum(exact)), 'the rest is untouched')
    call kernel%embedding(a, b, wide(1, :6))
    call check(near(wide(1, :6), sum(exact, 1)/6), 'an embedding in a row')
    call kernel%features(a, features)
    call kernel%mean_features(a, means)
    call check(near(means, sum(features, 1)/6), 'mean features')
    call kernel%gram(a, b, wide, stat=stat, errmsg=errmsg)
    call refused('values must be 6 by 6, not 12 by 7')
  end subroutine

  subroutine labels()
    type(causant_data) :: table, part

    call table%append_labels('grade  ', [1, -1, 0], ['low ', 'high'], CAUSANT_KIND_ORDINAL)
    call table%append_text('colour', ['red ', '    ', 'blå'])
    call table%append([1, 2, 1], ['group'])
    call table%labels(1, texts)
    call check(same(texts, ['low ', 'high']) .and. table%kind(1) == CAUSANT_KIND_ORDINAL, 'labels')
    call check(all(ieee_is_nan(column(table, 2)) .eqv. [.false., .true., .false.]), 'a blank cell')
    call check(table%find('colour') == 2 .and. table%find('none') == 0, 'find')
    call table%select([3, 1], part)
    call part%names(texts)
    call check(same(texts, ['group', 'grade']), 'select by position')
    call table%declare(part, 'categorical=group')
    call check(part%kind(3) == CAUSANT_KIND_CATEGORICAL, 'declare')
  end subroutine

  subroutine matrices_of_results()
    type(causant_data) :: table, a, b
    type(causant_result) :: result
    real(dp), allocatable :: scores(:, :)
    integer(int64), allocatable :: counts(:, :)
    real(dp) :: line(500)
    integer :: i

    line = [(i, i = 1, 500)]/501.0_dp
    call table%append(reshape([line, line**3], [500, 2]))
    call causant_direction_table(table, result, 'igci')
    call result%get('score', scores)
    call result%get('names', grid)
    call check(all(shape(grid) == [2, 1]) .and. grid(2, 1) == '1', 'a list as a column')
    call table%select([1], a)
    call table%select([2], b)
    call causant_direction(a, b, result, 'igci')
    call check(near(scores(1, 2), number(result, 'score')), 'the row is x')
    call check(scores(1, 2) > 0 .and. scores(2, 1) < 0, 'the cause')
    call causant_screen(table, result, 'pearson')
    call result%get('n', counts)
    call check(all(shape(counts) == 2) .and. all(counts == 500), 'a matrix of integers')
    call result%keys(texts)
    call check(any(texts == 'q_value'), 'keys')
    call check(result%type_of('pairs') == CAUSANT_TYPE_RECORDS, 'type_of')
    call check(result%has('n') .and. .not. result%has('none'), 'has')
  end subroutine

  subroutine options_of_each_type()
    type(causant_options) :: options
    type(causant_result) :: result, settings
    type(causant_sem) :: sem
    type(causant_data) :: table, declared
    type(causant_predictor) :: predictor
    integer(int64) :: seed
    integer :: narrow

    call options%parse('permutations=19')
    call options%set('bandwidth', 0.5_dp)
    call options%set('seed', 2_int64**40)
    call causant_test(x, y, result, method='hsic', options=options)
    call result%get('settings', settings)
    call settings%get('seed', seed)
    call check(near([number(settings, 'bandwidth'), number(settings, 'permutations')], &
        [0.5_dp, 19.0_dp]) .and. seed == 2_int64**40, 'numbers')
    call settings%get('seed', narrow, stat, errmsg)
    call refused('64-bit')

    call options%free()
    call options%set('coefficients', [0.0_dp, 2.5_dp, 0.0_dp, 0.0_dp])
    call options%set('names', ['cause ', 'effect'])
    call sem%create(options=options)
    call sem%summary(text)
    call check(index(text, 'effect = 2.5') > 0, 'lists: '//text)

    call options%free()
    call options%set('na', [7, 8])
    call table%append(x)
    call table%declare(declared, options)
    call check(count(ieee_is_nan(column(declared, 1))) == 2, 'a list of integers')

    call options%free()
    call options%set('intercept', .false.)
    call predictor%fit(table, table, options=options)
    call predictor%describe(result)
    call result%get('settings', settings)
    call check(near(number(settings, 'intercept'), 0.0_dp), 'a logical')
  end subroutine

  logical function twice(stage, fraction)
    character(*), intent(in) :: stage
    real(dp), intent(in) :: fraction

    call check(stage /= '' .and. fraction >= 0 .and. fraction <= 1, 'a report')
    reports = reports + 1
    twice = reports < 2
  end function

  subroutine products(a, b, tile)
    real(dp), intent(in) :: a(:, :), b(:, :)
    real(dp), intent(out) :: tile(:, :)

    tile = matmul(a, transpose(b))
  end subroutine

  subroutine callbacks()
    type(causant_options) :: options
    type(causant_kernel) :: kernel
    type(causant_result) :: result
    type(causant_cancel) :: token
    type(causant_data) :: a, b
    real(dp) :: cells(6, 2), gram(6, 3)

    reports = 0
    call options%set('permutations', 1000000)
    call options%set_progress(twice)
    call causant_test(x, y, result, options=options, stat=stat)
    call check(stat == CAUSANT_CANCELLED .and. reports == 2, 'progress stops a call')
    call options%set_progress()
    call options%set('permutations', 9)
    call token%create()
    call token%set()
    call options%set_cancel(token)
    call token%reset()
    call causant_test(x, y, result, options=options)
    call check(reports == 2, 'progress is removed, and the token is clear')

    cells = reshape([x, y], [6, 2])
    call a%append(cells)
    call b%append(cells(2:4, :))
    call kernel%from_callback(products)
    call kernel%gram(a, b, gram)
    call check(near([gram], [matmul(cells, transpose(cells(2:4, :)))]), 'a kernel subroutine')
    call options%free()
    call options%set('kernel', kernel)
    call kernel%free()
    call causant_measure(x, y, result, method='hsic', options=options)
    call check(near(number(result, 'value'), covariance(x, y)**2), 'options keep the subroutine')
  end subroutine

  subroutine refused(words)
    character(*), intent(in) :: words

    call check(stat == CAUSANT_INVALID_ARGUMENT .and. index(errmsg, words) > 0, words//': '//errmsg)
  end subroutine

  subroutine refusals()
    type(causant_data) :: table, empty
    type(causant_result) :: result
    type(causant_graph) :: graph
    type(causant_options) :: options
    real(dp) :: cube(2, 2, 2)

    cube = 0
    call table%append(x)
    call causant_test(table, table, result)
    call causant_test(table, table, result, given=empty, stat=stat, errmsg=errmsg)
    call refused('given is empty')
    call check(result%is_empty(), 'a failed call leaves no old result')
    call causant_test(empty, table, result, stat=stat, errmsg=errmsg)
    call refused('x')
    call causant_test(cube, x, result, stat=stat, errmsg=errmsg)
    call refused('rank 1 or 2')
    call causant_test(x, y, result, options='seed', stat=stat, errmsg=errmsg)
    call refused('key=value')
    call causant_test(x, y, result, options=table, stat=stat, errmsg=errmsg)
    call refused('options must be')
    call options%set('graph', table, stat, errmsg)
    call refused('kernel, graph or knowledge')
    call table%append(y, ['a', 'b'], stat=stat, errmsg=errmsg)
    call refused('one name')
    call table%select([0], empty, stat, errmsg)
    call refused('from 1')
    call graph%create(['a', 'b'], [1], [3], stat=stat, errmsg=errmsg)
    call refused('from 1')
    call graph%create(['a', 'b'], [1], [2], ['-->', '-->'], stat=stat, errmsg=errmsg)
    call refused('one mark')
  end subroutine
end module
