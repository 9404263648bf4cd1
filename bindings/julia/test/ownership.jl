@testset "close" begin
    data = Data((; X, Y))
    part, twin = data[:, [:Y]], deepcopy(data)
    close(data)
    close(data)
    @test !isopen(data)
    @test_throws "Data is closed" size(data)
    @test_throws "Data is closed" Causant.test(X, Y; given=data)
    @test_throws "Data is closed" Causant.joint(X, data)
    @test part[:, 1] == twin[:, 2] == Y
end

@testset "a copy outlasts its original" begin
    for original in Any[Graph(["a" => "b"]), Kernel("linear"), Causant.measure(X, Y)]
        shown, twin = repr(original), deepcopy(original)
        close(original)
        close(original)
        @test !isopen(original) && repr(twin) == shown
    end
end

held() = @lock Causant.HELD length(Causant.HELD[])

@testset "a callback lives as long as what holds it" begin
    GC.gc()
    before = held()
    scale = Ref(2.0)
    kernel = Kernel((a, b) -> scale[] * a * b')
    fitted = fit(kernel, X)
    close(kernel)
    GC.gc(false)
    @test held() == before + 1
    @test Causant.gram(fitted, X) ≈ 2 * X * X'
    twin = copy(fitted)
    close(fitted)
    @test held() == before + 1
    close(twin)
    @test held() == before
    # In a task, whose stack is gone when it ends.
    wait(@async (Kernel(*); nothing))
    GC.gc()
    @test held() == before
end

@testset "tasks share a model" begin
    copula = Density(; family="clayton", parameters=2)
    draw(seed) = Causant.sample(copula, 100; seed)
    @test fetch.([Threads.@spawn draw(seed) for seed in 1:8]) == draw.(1:8)
end
