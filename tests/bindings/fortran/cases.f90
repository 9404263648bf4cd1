! Runs the shared cases (../README.md): cases FILE SAVE_TO LOAD_FROM
program cases
  use checks
  use causant_model_module, only: applicable, saved
  use causant_result_module, only: described
  implicit none

  type :: thing
    character(40) :: name = ''
    type(causant_data) :: data
    type(causant_reader) :: reader
    type(causant_result) :: result
    type(causant_graph) :: graph
    type(causant_knowledge) :: knowledge
    type(causant_kernel) :: kernel
    type(causant_classifier) :: classifier
    type(causant_density) :: density
    type(causant_transform) :: transform
    type(causant_predictor) :: predictor
    type(causant_sem) :: sem
    type(causant_sketch) :: sketch
    type(causant_monitor) :: monitor
    real(dp), allocatable :: matrix(:, :)
  end type

  type(thing), target, save :: things(200)
  type(thing), pointer :: it
  type(causant_options) :: options
  character(4096) :: path, save_to, load_from, line, errmsg
  character(80), allocatable :: words(:)
  character(:), allocatable, save :: text, texts(:)
  integer :: file, stat, passed

  call get_command_argument(1, path)
  call get_command_argument(2, save_to)
  call get_command_argument(3, load_from)
  open (newunit=file, file=path, status='old', action='read')
  passed = 0
  do
    read (file, '(a)', iostat=stat) line
    if (is_iostat_end(stat)) exit
    if (line == '' .or. line(1:1) == '#') cycle
    call run_line(split(line))
    passed = passed + 1
  end do
  call check(passed > 0, 'there are cases')
  print '(i0, a)', passed, ' lines passed'

contains

  function split(whole) result(parts)
    character(*), intent(in) :: whole
    character(80), allocatable :: parts(:)
    character(len(whole)) :: rest

    allocate (parts(0))
    rest = adjustl(whole)
    do while (rest /= '')
      parts = [character(80) :: parts, rest(:index(rest, ' '))]
      rest = adjustl(rest(index(rest, ' '):))
    end do
  end function

  subroutine expect(holds)
    logical, intent(in) :: holds

    call check(holds, trim(line)//' '//trim(errmsg))
  end subroutine

  subroutine run_line(parts)
    character(*), intent(in) :: parts(:)

    stat = CAUSANT_OK
    errmsg = ''
    if (parts(1) == 'fails') then
      call run(parts(4:))
      call causant_name_status(stat, text)
      call expect(text == parts(2) .and. index(errmsg, trim(parts(3))) > 0)
    else
      call run(parts)
      call expect(stat == CAUSANT_OK)
    end if
  end subroutine

  function named(name)
    character(*), intent(in) :: name
    type(thing), pointer :: named
    integer :: i

    i = findloc(things%name == name .or. things%name == '', .true., 1)
    named => things(i)
    named%name = name
  end function

  ! Null, and so absent, for "-".
  function table(word)
    integer, intent(in) :: word
    type(causant_data), pointer :: table
    type(thing), pointer :: found

    found => named(words(word))
    table => null()
    if (words(word) /= '-') table => found%data
  end function

  function handle_in(holder) result(found)
    type(thing), intent(in), target :: holder
    class(described), pointer :: found

    found => holder%data
    if (.not. holder%graph%is_empty()) found => holder%graph
    if (.not. holder%knowledge%is_empty()) found => holder%knowledge
    if (.not. holder%kernel%is_empty()) found => holder%kernel
    if (.not. holder%classifier%is_empty()) found => holder%classifier
    if (.not. holder%density%is_empty()) found => holder%density
    if (.not. holder%transform%is_empty()) found => holder%transform
    if (.not. holder%predictor%is_empty()) found => holder%predictor
    if (.not. holder%sem%is_empty()) found => holder%sem
    if (.not. holder%sketch%is_empty()) found => holder%sketch
    if (.not. holder%monitor%is_empty()) found => holder%monitor
  end function

  function numbers(first)
    integer, intent(in) :: first
    real(dp), allocatable :: numbers(:)

    allocate (numbers(size(words) - first + 1))
    read (words(first:), *) numbers
  end function

  integer function last_count()
    read (words(size(words)), *) last_count
  end function

  subroutine set_option(word)
    character(*), intent(in) :: word
    type(causant_cancel) :: token
    class(described), pointer :: value
    integer :: equals

    equals = index(word, '=')
    if (word == 'cancelled') then
      call token%create()
      call token%set()
      call options%set_cancel(token)
    else if (word(equals + 1:equals + 1) == '@') then
      value => handle_in(named(word(equals + 2:)))
      call options%set(word(:equals - 1), value)
    else
      call options%set(word(:equals - 1), word(equals + 1:))
    end if
  end subroutine

  subroutine run(parts)
    character(*), intent(in) :: parts(:)
    type(thing), pointer :: other
    character(80) :: method
    integer :: i, with

    with = findloc([parts == 'with', .true.], .true., 1)
    words = parts(:with - 1)
    call options%free()
    do i = with + 1, size(parts)
      call set_option(parts(i))
    end do
    it => named(words(2))
    other => named(words(min(3, size(words))))
    method = words(size(words))
    if (method == '-') method = ''

    select case (words(1))
    case ('numbers'); call it%data%append(numbers(4), words(3:3), stat=stat, errmsg=errmsg)
    case ('texts'); call it%data%append_text(words(3), words(4:), stat, errmsg)
    case ('read'); call it%data%read(words(3), options, stat, errmsg)
    case ('reader'); call it%reader%open(words(3), options, stat, errmsg)
    case ('next'); call other%reader%next(last_count(), it%data, stat, errmsg)
    case ('select'); call other%data%select(words(4:), it%data, stat, errmsg)
    case ('values')
      call resize(int(other%data%row_count()), 1)
      call other%data%values(other%data%find(words(4)), it%matrix(:, 1), stat, errmsg)
    case ('measure')
      call causant_measure(table(3), table(4), it%result, table(5), method, options, stat, errmsg)
    case ('test')
      call causant_test(table(3), table(4), it%result, table(5), method, options, stat, errmsg)
    case ('two_sample')
      call causant_two_sample([table(3), table(4)], it%result, method, options, stat, errmsg)
    case ('direction')
      call causant_direction(table(3), table(4), it%result, method, options, stat, errmsg)
    case ('granger')
      call causant_granger(table(3), table(4), it%result, method=method, options=options, &
          stat=stat, errmsg=errmsg)
    case ('screen'); call causant_screen(other%data, it%result, method, options, stat, errmsg)
    case ('analyze'); call causant_analyze(other%data, it%result, options, stat, errmsg)
    case ('discover'); call causant_discover(other%data, it%graph, method, options, stat, errmsg)
    case ('result_graph'); call it%graph%from_result(other%result, words(4), stat, errmsg)
    case ('graph'); call make_graph(words(3::3), words(4::3), words(5::3))
    case ('compare')
      associate (truth => things(findloc(things%name == words(4), .true., 1)))
        call other%graph%compare(truth%graph, it%result, stat, errmsg)
      end associate
    case ('knowledge'); call it%knowledge%free()
    case ('forbid'); call it%knowledge%forbid(words(3), words(4), stat, errmsg)
    case ('kernel'); call it%kernel%create(words(3), options, stat, errmsg)
    case ('gram'); call make_gram(other%kernel, table(4), table(5))
    case ('density'); call it%density%create(method, options, stat, errmsg)
    case ('sem'); call it%sem%parse(words(3), stat, errmsg)
    case ('classifier'); call it%classifier%pretrained(words(3), stat, errmsg)
    case ('fit'); call fit(table(4), table(5), method)
    case ('apply'); call apply(handle_in(other), table(4), method)
    case ('sample')
      call resize(last_count(), other%density%column_count())
      call other%density%sample(it%matrix, it%result, options, stat, errmsg)
    case ('simulate'); call other%sem%sample(last_count(), it%data, options, stat, errmsg)
    case ('classify'); call other%classifier%apply([table(4)], it%result, options, stat, errmsg)
    case ('add'); call it%sketch%add(other%data, options, stat, errmsg)
    case ('merge'); call it%sketch%merge(other%sketch, stat, errmsg)
    case ('sketch_measure')
      call other%sketch%measure(words(4:4), words(5:5), it%result, method=method, &
          options=options, stat=stat, errmsg=errmsg)
    case ('feed'); call feed()
    case ('describe', 'from_bytes'); call use_handle(handle_in(other))
    case ('save', 'load'); call use_handle(handle_in(it))
    case default; call run_check(it%result, words(3))
    end select
  end subroutine

  subroutine resize(rows, columns)
    integer, intent(in) :: rows, columns

    if (allocated(it%matrix)) deallocate (it%matrix)
    allocate (it%matrix(rows, columns))
  end subroutine

  subroutine make_graph(from, marks, to)
    character(*), intent(in) :: from(:), marks(:), to(:)
    character(80), allocatable :: ends(:), nodes(:)
    integer :: i

    allocate (ends, source=[character(80) :: (from(i), to(i), i = 1, size(to))])
    allocate (nodes, source=pack(ends, [(all(ends(:i - 1) /= ends(i)), i = 1, size(ends))]))
    call it%graph%create(nodes, [(findloc(nodes == from(i), .true., 1), i = 1, size(to))], &
        [(findloc(nodes == to(i), .true., 1), i = 1, size(to))], marks, stat=stat, errmsg=errmsg)
  end subroutine

  subroutine make_gram(kernel, x, y)
    type(causant_kernel), intent(in) :: kernel
    type(causant_data), intent(in) :: x, y

    call resize(int(x%row_count()), int(y%row_count()))
    call kernel%gram(x, y, it%matrix, options, stat, errmsg)
  end subroutine

  subroutine fit(x, y, method)
    type(causant_data), intent(in) :: x
    type(causant_data), intent(in), optional :: y
    character(*), intent(in) :: method

    select case (words(3))
    case ('density'); call it%density%fit(x, method, options, stat, errmsg)
    case ('transform'); call it%transform%fit(x, y, method, options, stat, errmsg)
    case ('predictor'); call it%predictor%fit(x, y, method, options, stat, errmsg)
    case ('sem'); call it%sem%fit(x, method, options, stat, errmsg)
    case ('monitor'); call it%monitor%fit(x, method, options, stat, errmsg)
    case default; call it%sketch%plan(x, options, stat, errmsg)
    end select
  end subroutine

  subroutine apply(model, rows, operation)
    class(described), intent(in) :: model
    type(causant_data), intent(in) :: rows
    character(*), intent(in) :: operation

    select type (model)
    class is (applicable)
      call model%outputs(it%result, operation, options, stat, errmsg)
      if (stat /= CAUSANT_OK) return
      call it%result%get('names', texts)
      call resize(int(rows%row_count()), size(texts))
      call model%apply(rows, it%matrix, it%result, operation, options, stat, errmsg)
    class default
      call expect(.false.)
    end select
  end subroutine

  subroutine feed()
    logical :: alarm

    call it%monitor%feed(numbers(3), alarm, stat, errmsg)
  end subroutine

  subroutine use_handle(object)
    class(described), intent(in) :: object
    type(causant_model) :: model

    if (words(1) == 'describe') call object%describe(it%result, stat, errmsg)
    if (words(1) == 'load') call model%load(trim(load_from)//'/'//words(3), stat, errmsg)
    select type (object)
    class is (saved)
      if (words(1) == 'save') call object%save(trim(save_to)//'/'//words(3), stat, errmsg)
      if (words(1) == 'from_bytes') then
        call object%to_bytes(text)
        call model%from_bytes(text, stat, errmsg)
      end if
    end select
    call model%kind(text)
    select case (text)
    case ('classifier'); call it%classifier%from_model(model)
    case ('density'); call it%density%from_model(model)
    case ('transform'); call it%transform%from_model(model)
    case ('predictor'); call it%predictor%from_model(model)
    case ('sem'); call it%sem%from_model(model)
    case ('sketch'); call it%sketch%from_model(model)
    case ('monitor'); call it%monitor%from_model(model)
    end select
  end subroutine

  recursive subroutine run_check(result, key)
    type(causant_result), intent(in) :: result
    character(*), intent(in) :: key
    type(causant_result) :: inner
    real(dp), allocatable :: reals(:)
    integer(int64), allocatable :: integers(:)
    integer, allocatable :: from(:), to(:)
    character(3), allocatable :: marks(:)
    real(dp) :: value
    integer :: whole, i

    if (index(key, '/') > 0) then
      call result%get(key(:index(key, '/') - 1), inner)
      call run_check(inner, key(index(key, '/') + 1:))
      return
    end if
    select case (words(1))
    case ('real')
      call result%get(key, value, stat, errmsg)
      if (stat == CAUSANT_OK) call expect(near([value], numbers(4)))
    case ('integer')
      call result%get(key, whole)
      call expect(whole == last_count())
    case ('text')
      call result%get(key, text)
      call expect(text == words(4))
    case ('reals')
      call result%get(key, reals)
      call expect(near(reals, numbers(4)))
    case ('integers')
      call result%get(key, integers)
      call expect(near(real(integers, dp), numbers(4)))
    case ('words')
      call result%get(key, texts)
      call expect(same(texts, words(4:)))
    case ('matrix')
      call expect(near([real(shape(it%matrix), dp), transpose(it%matrix)], numbers(3)))
    case ('edges')
      call it%graph%nodes(texts)
      call it%graph%edges(from, to, marks)
      call expect(size(marks) == size(words(3::3)))
      do i = 1, size(marks)
        call expect(texts(from(i)) == words(3*i) .and. marks(i) == words(3*i + 1) &
            .and. texts(to(i)) == words(3*i + 2))
      end do
    case ('warns')
      call result%warnings(texts)
      call expect(any(index(texts, trim(key)) > 0))
    case ('json')
      call result%to_json(text)
      call expect(index(text, trim(key)) > 0)
    case default
      error stop 'the verb '//trim(words(1))//' is unknown'
    end select
  end subroutine
end program
