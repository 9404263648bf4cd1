! The calls that the shared cases do not reach, on rows from the chain a --> b --> c.
module method_tests
  use checks
  implicit none
  private
  public :: test_methods

  type(causant_sem) :: chain
  type(causant_data) :: rows, a, b, c
  type(causant_result) :: result, inner
  character(:), allocatable :: text, texts(:), folder
  real(dp), allocatable :: reals(:)

contains

  subroutine test_methods(scratch)
    character(*), intent(in) :: scratch

    folder = scratch
    call chain%parse('a = normal(0, 1); b = 2 * a + normal(0, 1); c = b + normal(0, 1)')
    call chain%sample(400, rows)
    call rows%select(['a'], a)
    call rows%select(['b'], b)
    call rows%select(['c'], c)
    call library()
    call dependence()
    call direction()
    call graphs()
    call knowledge()
    call densities()
    call predictors()
    call interventions()
    call sketches()
    call monitors()
  end subroutine

  subroutine library()
    character(:), allocatable :: version

    call causant_version(version)
    call causant_build_info(result)
    call result%get('version', text)
    call check(text == version .and. version /= '', 'version')
    call causant_methods(result)
    call result%get('methods', inner)
    call inner%get('name', texts)
    call check(any(texts == 'hsic'), 'catalog')
  end subroutine

  subroutine dependence()
    type(causant_data) :: shifted, at, later

    call causant_interval(a, b, result, method='pearson')
    call check(near(number(result, 'value'), correlation(column(a, 1), column(b, 1))), 'interval')
    call causant_select(rows, result, options='target=a')
    call result%get('selected', texts)
    call check(texts(1) == 'b', 'select')
    call causant_joint([a, b, c], result)
    call check(number(result, 'p_value') < 0.01, 'joint')
    call shifted%append(column(a, 1) + 3)
    call at%append([0, 3])
    call causant_witness([a, shifted], result, at)
    call result%get('witness', reals)
    call check(reals(1) > 0 .and. reals(2) < 0, 'witness')
    call later%append(cshift(column(b, 1), -2))
    call causant_series_test(a, later, result, options='lags=3')
    call check(near(number(result, 'lag'), 2.0_dp), 'series_test')
  end subroutine

  subroutine direction()
    type(causant_data) :: pairs(2), reversed
    type(causant_classifier) :: trained
    real(dp), allocatable :: features(:, :)
    real(dp) :: forward

    call causant_generate_pair(pairs(1), options='rows=50')
    call pairs(1)%select([2, 1], pairs(2))
    call causant_direction_pairs(pairs, result, 'igci')
    call result%get('score', reals)
    call check(near(reals(1), -reals(2)) .and. abs(reals(1)) > 0, 'direction_pairs')
    call trained%train(pairs, [CAUSANT_RELATION_X_CAUSES_Y, CAUSANT_RELATION_Y_CAUSES_X], 'rcc', &
        'trees=2 features=4 least_leaf=1')
    call trained%describe(result)
    call check(near(number(result, 'pairs'), 2.0_dp), 'train')
    call trained%features(pairs(1), result)
    call result%get('features', features)
    call check(size(features, 1) == 2, 'features')
    reals = column(a, 1)
    call reversed%append(reals(size(reals):1:-1))
    call causant_direction_time(a, result)
    forward = number(result, 'score')
    call causant_direction_time(reversed, result)
    call check(near(number(result, 'score'), -forward), 'direction_time')
  end subroutine

  subroutine graphs()
    type(causant_graph) :: dag, other
    type(causant_options) :: options
    logical :: is_separated

    call chain%graph(dag)
    call dag%separated(['a'], ['c'], is_separated, ['b'])
    call check(is_separated, 'separated')
    call dag%separated(['a'], ['c'], is_separated)
    call check(.not. is_separated, 'connected')
    call dag%write(folder//'/chain.graphml')
    call other%read(folder//'/chain.graphml')
    call other%convert('cpdag', other)
    call other%to_text('json', text)
    call other%parse(text)
    call other%compare(dag, result)
    call check(near(number(result, 'misdirected'), 2.0_dp), 'write, read, convert and parse')
    call dag%adjustment('b', 'c', result)
    call result%get('parents', texts)
    call check(same(texts, ['a']), 'adjustment')
    call other%create(['a', 'b', 'c'], [1, 3], [3, 2])
    call other%check(rows, result, 'test=fisher_z')
    call check(number(result, 'p_value') < 1e-6, 'check')
    call options%set('graph', dag)
    call causant_effect(rows, 'a', 'b', result, 'linear', options)
    call check(near(number(result, 'effect'), covariance(column(a, 1), column(b, 1)) &
        /covariance(column(a, 1), column(a, 1))), 'effect')
    call causant_bootstrap(rows, result, options='test=fisher_z resamples=5')
    call check(near(number(result, 'resamples'), 5.0_dp), 'bootstrap')
  end subroutine

  subroutine knowledge()
    character(*), parameter :: lines = '/knowledge'//achar(10)//'addtemporal'//achar(10) &
        //'1* a c'//achar(10)//'requiredirect'//achar(10)//'a b'
    type(causant_knowledge) :: known(3)
    character(:), allocatable :: built
    integer :: file, i

    call known(1)%require('a', 'b')
    call known(1)%add_tier(['a', 'c'], sealed=.true.)
    call known(1)%describe(result)
    call result%to_json(built)
    call known(2)%parse(lines)
    open (newunit=file, file=folder//'/knowledge.txt')
    write (file, '(a)') lines
    close (file)
    call known(3)%read(folder//'/knowledge.txt')
    do i = 2, 3
      call known(i)%describe(result)
      call result%to_json(text)
      call check(text == built, 'knowledge')
    end do
  end subroutine

  subroutine densities()
    type(causant_density) :: vine, other
    type(causant_data) :: table
    type(causant_sem) :: sem
    real(dp) :: uniforms(100, 2), logs(100, 2)
    integer :: stat

    call vine%fit(rows, options='families=gaussian')
    call vine%describe(result)
    call result%get('edges', inner)
    call inner%get('tau', reals)
    call vine%scenario(result, 'given_quantiles=a=0.75:')
    call check(abs(number(result, 'probability') - 0.25) < 0.02, 'scenario')
    call vine%adapt(rows, rows, other)
    call other%describe(result)
    call result%get('changed_margins', texts)
    call check(size(texts) == 0, 'adapt')
    call vine%edge(1, other)
    call other%describe(result)
    call check(near(number(result, 'tau'), reals(1)), 'edge')

    call vine%create('pair', 'family=frank parameters=5')
    call vine%summary(text)
    call check(index(text, 'frank') > 0, 'summary')
    call vine%sample(uniforms, result)
    call table%append(uniforms)
    call vine%test(table, result, 'resamples=9')
    call check(number(result, 'statistic') > 0, 'test')
    call vine%apply(table, logs(:, 1), result)
    call vine%to_vinecopulib(text)
    call other%from_vinecopulib(text)
    call other%save(folder//'/frank.causant')
    call vine%load(folder//'/frank.causant')
    call vine%apply(table, logs(:, 2), result)
    call check(near(logs(:, 1), logs(:, 2)), 'vinecopulib, save and load')
    call sem%load(folder//'/frank.causant', stat)
    call check(stat /= CAUSANT_OK .and. sem%is_empty(), 'a model of another kind')

    call vine%fit(rows, 'multivariate_normal')
    call vine%condition(other, 'given=b=1')
    call other%names(texts)
    call check(same(texts, ['a', 'c']), 'condition')
    call rows%select(['a'], table)
    call table%append_text('sign', merge('plus ', 'minus', column(b, 1) > 0))
    call vine%fit(table, options='families=gaussian')
    call vine%labels(2, texts)
    call check(size(texts) == 2 .and. any(texts == 'minus'), 'labels')
  end subroutine

  subroutine predictors()
    type(causant_predictor) :: by_table, by_name
    type(causant_data) :: both
    real(dp) :: guesses(400, 2)

    call rows%select(['a', 'b'], both)
    call by_table%distil(a, c, privileged=b)
    call by_name%distil(both, c, options='privileged=b')
    call by_table%apply(a, guesses(:, 1), result)
    call by_name%apply(a, guesses(:, 2), result)
    call check(near(guesses(:, 1), guesses(:, 2)), 'distil')
  end subroutine

  subroutine interventions()
    type(causant_sem) :: fixed
    type(causant_data) :: drawn

    call chain%intervene('a = 0', fixed)
    call fixed%sample(400, drawn)
    call check(near(column(drawn, 2), column(b, 1) - 2*column(a, 1)), 'intervene')
    call chain%counterfactual(rows, drawn, 'do=b=1')
    call check(near(column(drawn, 3), column(c, 1) - column(b, 1) + 1), 'counterfactual')
  end subroutine

  subroutine sketches()
    type(causant_reader) :: reader
    type(causant_sketch) :: sketch, other
    type(causant_data) :: batch
    type(causant_graph) :: graph
    type(causant_transform) :: axes
    type(causant_predictor) :: predictor
    real(dp) :: cells(400, 3), guesses(400), p_value
    real(dp), allocatable :: values(:, :)
    integer :: file

    cells = reshape([column(a, 1), column(b, 1), column(c, 1)], shape(cells))
    open (newunit=file, file=folder//'/rows.csv')
    write (file, '(a, /, (2(g0, ","), g0))') 'a,b,c', transpose(cells)
    close (file)
    call reader%open(folder//'/rows.csv')
    call sketch%read(reader, options='target=c')
    call reader%open(folder//'/rows.csv')
    call reader%next(0, batch)
    call check(batch%line(1) == 2, 'line')
    call reader%next(0, batch)
    call check(batch%is_empty(), 'the end of a file')

    call sketch%copy(other)
    call other%merge(sketch)
    call check(other%row_count() == 800 .and. sketch%row_count() == 400, 'copy')
    call sketch%moments(result)
    call sketch%analyze(inner, 'test=fisher_z')
    call check(near([number(result, 'n'), number(inner, 'n')], [400.0_dp, 400.0_dp]), 'analyze')
    call sketch%screen(result, 'pearson')
    call result%get('value', values)
    call check(near(values(1, 2), correlation(cells(:, 1), cells(:, 2))), 'screen')
    call causant_test(a, c, result, b, 'fisher_z')
    p_value = number(result, 'p_value')
    call sketch%test(['a'], ['c'], result, ['b'], 'fisher_z')
    call check(near(number(result, 'p_value'), p_value), 'test')
    call sketch%discover(graph, options='test=fisher_z')
    call graph%to_text('edges', text)
    call check(index(text, 'b,---,c') > 0, 'discover: '//text)
    call sketch%empty(other)
    call batch%append(cells + 1, ['a', 'b', 'c'])
    call other%add(batch)
    call sketch%two_sample(other, result)
    call check(number(result, 'p_value') < 0.01, 'two_sample')
    call sketch%transform(axes, options='components=2')
    call check(axes%component_count() == 2, 'transform')
    call sketch%predictor(predictor)
    call predictor%apply(rows, guesses, result)
    call check(correlation(guesses, cells(:, 3)) > 0.8, 'predictor')
  end subroutine

  subroutine monitors()
    type(causant_monitor) :: monitor, twin
    type(causant_data) :: reference, drifted
    integer, allocatable :: x(:), y(:)
    integer(int64), allocatable :: alarms(:)
    real(dp) :: cells(400, 2)
    logical :: alarm
    integer :: row

    cells(:, 1) = column(a, 1)
    cells(:, 2) = merge(1, 0, cells(400:1:-1, 1) > 0)
    call reference%append(cells(:, 1), ['a'])
    call reference%append_labels('side', nint(cells(:, 2)), ['left ', 'right'])
    call monitor%fit(reference)
    call monitor%names(texts)
    call check(same(texts, ['a   ', 'side']), 'names')
    call monitor%labels(2, texts)
    call check(same(texts, ['left ', 'right']), 'labels')
    call monitor%to_bytes(text)
    call twin%from_bytes(text)
    cells(:, 1) = cells(:, 1) + 5
    do row = 1, 400
      call monitor%feed(cells(row, :), alarm)
      if (alarm) exit
    end do
    call monitor%changes(x, y, reals)
    call check(monitor%score() > 1, 'score')
    call check(x(1) == 1 .and. y(1) == 0 .and. reals(1) > 1, 'changes')
    call monitor%reset()
    call check(all([monitor%row_count(), monitor%skipped_count(), monitor%alarm_count()] &
        == [row, 0, 1]), 'counts')
    call drifted%append(cells(:, 1), ['a'])
    call drifted%append_labels('side', nint(cells(:, 2)), ['left ', 'right'])
    call twin%feed_data(drifted, result)
    call result%get('alarms', alarms)
    call check(alarms(1) == row - 1, 'feed_data')
  end subroutine
end module
