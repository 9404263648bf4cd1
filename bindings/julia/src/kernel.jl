# Kernels, with their Gram matrices, random features and mean embeddings.

"""
    Kernel(formula; options...)
    Kernel(f)

A kernel, for keywords such as `kernel`: from a name or a formula, as "gaussian(bandwidth=2)", or
from a function. `f(a, b)` gets two matrices, and gives the matrix of the kernel of each row of `a`
with each row of `b`. It runs in the calling task, and what it throws comes out of the call.
"""
@handle Kernel Handle{C.causant_kernel} C.causant_kernel_free

Kernel(formula::Name; options...) =
    make(Kernel, C.causant_kernel_create, formula, options_of(options))
Kernel(f) = hand_over(f) do user, release
    make(Kernel, C.causant_kernel_from_callback, kernel_pointer(), user, release)
end

Base.copy(kernel::Kernel) = share(kernel)
describe(kernel::Kernel) = result_of(C.causant_kernel_describe, kernel)
set!(options, key, kernel::Kernel) = call(C.causant_options_set_kernel, options, key, kernel)
set!(options, key, f::Function) = set!(options, key, temporary(Kernel(f)))

"""
    fit(kernel, x; options...)

A copy of the kernel whose open bandwidths are set from `x`, to be used on several tables.
"""
fit(kernel::Kernel, x; options...) =
    make(Kernel, C.causant_kernel_fit, kernel, table(x), options_of(options))

"""
    gram(kernel, x, y=x; options...)

The matrix of the kernel of each row of `x` with each row of `y`.
"""
function gram(kernel::Kernel, x, y=nothing; options...)
    x, y = table(x), table(y)
    out = Matrix{Float64}(undef, row_count(x), row_count(something(y, x)))
    return gram!(out, kernel, x, y; options...)
end

"""
    gram!(out, kernel, x, y=x; options...)

As [`gram`](@ref), into a strided matrix.
"""
function gram!(out::AbstractMatrix{Float64}, kernel::Kernel, x, y=nothing; options...)
    x, y = table(x), table(y)
    call(C.causant_kernel_gram, kernel, x, y, options_of(options), out,
         output_steps(out, row_count(x), row_count(something(y, x)))...)
    return out
end

"""
    features(kernel, x, count; feature_map, seed, options...)

A matrix of `count` random features for each row of `x`.
"""
function features(kernel::Kernel, x, count::Integer; options...)
    x = table(x)
    return features!(Matrix{Float64}(undef, row_count(x), count), kernel, x; options...)
end

"""
    features!(out, kernel, x; options...)

As [`features`](@ref), with one for each column of a strided matrix.
"""
function features!(out::AbstractMatrix{Float64}, kernel::Kernel, x; options...)
    x, count = table(x), size(out, 2)
    call(C.causant_kernel_features, kernel, x, count, options_of(options), out,
         output_steps(out, row_count(x), count)...)
    return out
end

"""
    mean_features(kernel, x, count; options...)

The means of [`features`](@ref) over the rows, without holding them all.
"""
function mean_features(kernel::Kernel, x, count::Integer; options...)
    out = Vector{Float64}(undef, count)
    call(C.causant_kernel_mean_features, kernel, table(x), count, options_of(options), out, 1)
    return out
end

"""
    embedding(kernel, x, at; options...)

The mean of the kernels of the rows of `x`, at each row of `at`.
"""
function embedding(kernel::Kernel, x, at; options...)
    at = table(at)
    out = Vector{Float64}(undef, row_count(at))
    call(C.causant_kernel_embedding, kernel, table(x), at, options_of(options), out, 1)
    return out
end
