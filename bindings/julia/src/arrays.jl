# Arrays that C reads or writes in place, through a pointer and strides.

is_strided(::AbstractArray) = false
is_strided(::StridedArray) = true
is_strided(array::Union{Adjoint,Transpose,PermutedDimsArray}) = is_strided(parent(array))
is_strided(array::SubArray) =
    is_strided(parent(array)) && all(i -> i isa Union{Integer,AbstractRange}, parentindices(array))
# StridedArray has some views too.
is_strided(::Base.StridedSubArray) = true

steps(array::AbstractVector) = (stride(array, 1), 0)
steps(array::AbstractMatrix) = strides(array)

# The strides of an array that the library is to fill.
function output_steps(out::AbstractVecOrMat{Float64}, rows::Integer, columns::Integer)
    is_strided(out) || throw(ArgumentError("the output must be a strided array"))
    (size(out, 1), size(out, 2)) == (rows, columns) ||
        throw(DimensionMismatch("the output has the size $(size(out)), not $((rows, columns))"))
    return steps(out)
end

# Runs `write!`, which gives a result, on a new matrix; the result's warnings go to the log.
function filled(write!, rows::Integer, columns::Integer)
    out = Matrix{Float64}(undef, rows, columns)
    log_warnings(write!(out))
    return out
end
