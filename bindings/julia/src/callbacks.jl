# Julia functions that the library calls.

mutable struct Callback
    const f::Any
end

# Those that the library holds. Finalizers reach this, so the lock must never yield.
const HELD = Base.Lockable(Base.IdSet{Callback}(), Threads.SpinLock())

function forget(user::Ptr{Cvoid})::Cvoid
    @lock HELD delete!(HELD[], unsafe_pointer_to_objref(user))
    return nothing
end

# Runs `give(user, release)`, and keeps `f` alive until the library releases it.
function hand_over(give, @nospecialize(f))
    callback = Callback(f)
    # An interrupt would look like a failure after the library had taken it.
    disable_sigint() do
        @lock HELD push!(HELD[], callback)
        try
            give(pointer_from_objref(callback), @cfunction(forget, Cvoid, (Ptr{Cvoid},)))
        catch
            forget(pointer_from_objref(callback))
            rethrow()
        end
    end
end

# `use(f)` says whether to go on. What it throws stops the call, and `call` throws it again.
function guarded(use, user::Ptr{Cvoid})::Int32
    task = current_task()
    # The C frames below belong to this thread, even if the function yields.
    was_sticky, task.sticky = task.sticky, true
    try
        return !reenable_sigint(() -> use((unsafe_pointer_to_objref(user)::Callback).f))
    catch thrown
        task_local_storage(:causant_thrown, thrown)
        return 1
    finally
        task.sticky = was_sticky
    end
end

report_progress(user::Ptr{Cvoid}, stage::Cstring, fraction::Float64) =
    guarded(f -> f(unsafe_string(stage), fraction) !== false, user)

function fill_tile(user::Ptr{Cvoid}, a::Ptr{Float64}, a_rows::Int64, b::Ptr{Float64},
                   b_rows::Int64, columns::Int64, tile::Ptr{Float64})
    guarded(user) do f
        # Copies, which the function may keep or change.
        rows(cells, count) = copy(unsafe_wrap(Array, cells, (count, columns)))
        values, wanted = f(rows(a, a_rows), rows(b, b_rows)), (a_rows, b_rows)
        size(values) == wanted ||
            throw(DimensionMismatch("the kernel gave the size $(size(values)), not $wanted"))
        copyto!(unsafe_wrap(Array, tile, wanted), values)
        return true
    end
end

progress_pointer() = @cfunction(report_progress, Int32, (Ptr{Cvoid}, Cstring, Float64))
kernel_pointer() = @cfunction(fill_tile, Int32,
    (Ptr{Cvoid}, Ptr{Float64}, Int64, Ptr{Float64}, Int64, Int64, Ptr{Float64}))
