# Times an hsic test for each line of standard input; see ../bench_bindings.py.
using Causant

x, y = eachcol(read!(ARGS[1], Matrix{Float64}(undef, 100_000, 2)))
for _ in eachline()
    seconds = @elapsed statistic = Causant.test(x, y; method="hsic", threads=1).statistic
    println(seconds, ' ', statistic)
    flush(stdout)
end
