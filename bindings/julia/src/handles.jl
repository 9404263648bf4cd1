# Who owns the C handles, and how a status becomes an exception.

"""
A refused or failed call. Its `status` is a symbol such as `:invalid_argument`, `:bad_data` or
`:cancelled`, and its `message` names the argument, row or column at fault.
"""
struct CausantError <: Exception
    status::Symbol
    message::String
end

Base.showerror(io::IO, failure::CausantError) =
    print(io, "CausantError(:", failure.status, "): ", failure.message)

const Name = Union{AbstractString,Symbol}
const Optional{T} = Union{T,Nothing}

# `T` is the C type.
abstract type Handle{T} end
abstract type Model{T} <: Handle{T} end

mutable struct Owner
    @atomic pointer::Ptr{Cvoid}
    const free::Function
    # How many owners have this pointer. The last frees it.
    const count::Threads.Atomic{Int}
    # Made for one call, which frees it: the collector cannot see how much memory it holds.
    is_temporary::Bool
end

# A finalizer runs once, even if `close` has called it.
function release(owner::Owner)
    pointer = @atomicswap owner.pointer = C_NULL
    Threads.atomic_sub!(owner.count, 1) == 1 && owner.free(pointer)
    return nothing
end

owner(handle::Handle) = getfield(handle, :owner)
temporary(handle::Handle) = (owner(handle).is_temporary = true; handle)

macro handle(name, supertype, free)
    esc(quote
        Base.@__doc__ struct $name <: $supertype
            owner::Owner
            global adopt(::Type{$name}, pointer::Ptr, count=Threads.Atomic{Int}(1)) =
                new(finalizer(release, Owner(pointer, $free, count, false)))
        end
    end)
end

@handle Buffer Handle{C.causant_buffer} C.causant_buffer_free

"""
    close(handle)

Free one of Causant's objects now, rather than when it is collected. No call may be using it.
What was made from it stays valid.
"""
Base.close(handle::Handle) = finalize(owner(handle))
Base.isopen(handle::Handle) = (@atomic owner(handle).pointer) != C_NULL

function Base.unsafe_convert(::Type{Ptr{T}}, handle::Handle{T}) where {T}
    isopen(handle) || throw(ArgumentError("this $(nameof(typeof(handle))) is closed"))
    return Ptr{T}(@atomic owner(handle).pointer)
end

# The copy of what never changes: the same C handle, which each may close.
function share(handle::Handle{T}) where {T}
    pointer, count = Base.unsafe_convert(Ptr{T}, handle), owner(handle).count
    GC.@preserve handle Threads.atomic_add!(count, 1)
    return adopt(typeof(handle), pointer, count)
end

# A copy of the fields would not own its pointer.
Base.deepcopy_internal(handle::Handle, seen::IdDict) = get!(() -> copy(handle), seen, handle)

# Handles where C takes an array of them.
struct HandleList{T}
    handles::Vector{Handle{T}}
    pointers::Vector{Ptr{T}}
end

HandleList{T}(handles) where {T} = HandleList{T}(handles, Base.unsafe_convert.(Ptr{T}, handles))
Base.length(list::HandleList) = length(list.handles)
Base.unsafe_convert(::Type{Ptr{Ptr{T}}}, list::HandleList{T}) where {T} = pointer(list.pointers)

close_temporary(@nospecialize(_)) = nothing
close_temporary(handle::Handle) = owner(handle).is_temporary && close(handle)
close_temporary(list::HandleList) = foreach(close_temporary, list.handles)

function throw_failure(error::Ptr{C.causant_error})
    status = Symbol(unsafe_string(C.causant_status_name(C.causant_error_status(error))))
    message = unsafe_string(C.causant_error_message(error))
    C.causant_error_free(error)
    throw(pop!(task_local_storage(), :causant_thrown, CausantError(status, message)))
end

# Calls a fallible function. `nothing` is NULL.
function call(@nospecialize(f), @nospecialize(arguments...))
    error = Ref{Ptr{C.causant_error}}(C_NULL)
    nullable = Any[something(argument, C_NULL) for argument in Any[arguments...]]
    try
        # An interrupt must not unwind through C; callbacks let it in, and catch it.
        disable_sigint() do
            f(nullable..., error) == C.CAUSANT_OK || throw_failure(error[])
        end
    finally
        foreach(close_temporary, nullable)
    end
    return nothing
end

# What `f` writes to its last argument before the error.
function value_of(::Type{T}, @nospecialize(f), @nospecialize(arguments...)) where {T}
    value = Ref{T}()
    call(f, arguments..., value)
    return value[]
end

make(::Type{H}, @nospecialize(f), @nospecialize(arguments...)) where {T,H<:Handle{T}} =
    adopt(H, value_of(Ptr{T}, f, arguments...))

# A text that lasts only as long as its handle.
lent(f, handle::Handle, at...) = GC.@preserve handle unsafe_string(f(handle, at...))
lent_list(f, count::Integer, handle::Handle, at...) =
    String[lent(f, handle, at..., i - 1) for i in 1:count]

function text_of(@nospecialize(f), @nospecialize(arguments...))
    buffer = make(Buffer, f, arguments...)
    text = GC.@preserve buffer begin
        unsafe_string(C.causant_buffer_data(buffer), C.causant_buffer_size(buffer))
    end
    close(buffer)
    return text
end

# A list of names, as the two arguments that C takes.
counted(name::Name) = counted([name])
counted(::Nothing) = counted(String[])
counted(names) = (String[string(name) for name in names], length(names))

# Likewise for bytes.
sized(text::AbstractString) = (String(text), sizeof(String(text)))

code_of(codes::NamedTuple, name::Name, what::String) = get(codes, Symbol(name)) do
    throw(ArgumentError("$what must be one of $(keys(codes)), not $(repr(name))"))
end
