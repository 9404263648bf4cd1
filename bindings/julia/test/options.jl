@testset "values of each type" begin
    settings = Causant.test(X, Y; method=:hsic, permutations=19, bandwidth=1//2, seed=nothing,
                            options="missing=drop").settings
    @test (settings.permutations, settings.bandwidth, settings.missing) == (19, 0.5, "drop")
    sem = Sem(; coefficients=[0 2.5; 0 0], names=(:cause, :effect))
    @test describe(sem).coefficients == (from=["cause"], to=["effect"], coefficient=[2.5])
    @test describe(Causant.declare((; X, Y); na=Dict(:Y => 9))).columns.missing == [0, 1]
    graph = Causant.discover((; A, B); test="kci", test_options=(rank=9,))
    @test describe(graph).settings["test.rank"] == 9
    @test_throws "test_options" Causant.discover(ROWS; test=(rank=9,))
    @test_throws "cannot be a Complex" Causant.test(X, Y; seed=1im)
end

endless(; options...) = Causant.test(A, B; method="hsic", permutations=10^7, options...)

@testset "progress" begin
    fractions = Float64[]
    Causant.test(A, B; permutations=999, progress=(_, fraction) -> push!(fractions, fraction))
    @test !isempty(fractions) && all(fraction -> 0 <= fraction <= 1, fractions)
    @test_throws "cancelled" endless(progress=(_, _) -> false)
    @test_throws DomainError endless(progress=(_, _) -> sqrt(-1))
    @test_throws CausantError Causant.test(X, Y; method="none")
end

@testset "another task cancels, and may collect garbage meanwhile" begin
    token, started = Causant.Cancel(), Base.Event()
    work = Threads.@spawn endless(cancel=token, progress=(_, _) -> (notify(started); yield()))
    wait(started)
    GC.gc(false)
    Causant.cancel!(token)
    @test_throws "cancelled" fetch(work)
    @test Causant.test(X, Y; cancel=Causant.reset!(token)).n == 6
end

@testset "Ctrl-C" begin
    is_sent = Ref(false)
    function press(_, _)
        is_sent[] && return
        is_sent[] = true
        @ccall kill(getpid()::Cint, Base.SIGINT::Cint)::Cint
    end
    Base.exit_on_sigint(false)
    @test_throws InterruptException endless(progress=press)
    Base.exit_on_sigint(!isinteractive())
end

@testset "a kernel function" begin
    product(a, b) = a * b'
    @test Causant.gram(Kernel(product), [X Y], [A B]) ≈ [X Y] * [A B]'
    @test Causant.measure(X, Y; method="hsic", kernel=product).value ≈ covariance(X, Y)^2
    @test_throws DimensionMismatch Causant.gram(Kernel((a, b) -> 1.0), X)
end
