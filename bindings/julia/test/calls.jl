@testset "dependence" begin
    found = Causant.interval(A, B; method="pearson")
    @test found.lower < found.value < found.upper
    @test found.value ≈ correlation(A, B)
    @test haskey(found, "value") && get(found, :absent, 7) == 7
    @test :value in propertynames(found)
    @test Causant.select(ROWS; target=:a).selected[1] == "b"
    @test Causant.joint(A, B, C).p_value < 0.01
    @test sign.(Causant.witness(A, A .+ 3; at=[0.0, 3]).witness) == [1, -1]
    @test Causant.series_test(A[3:end], B[1:end-2]; lags=3).lag == 2
end

@testset "direction" begin
    x = collect(1:500) ./ 501
    forward = Causant.direction(x, x .^ 3; method="igci").score
    @test forward > 0
    pairs = [hcat(x, x .^ 3), hcat(x .^ 3, x)]
    @test Causant.direction_pairs(pairs; method="igci").score == [forward, -forward]
    @test Causant.direction_table(pairs[1]; method="igci").score[1, 2] == forward
    @test Causant.direction_time(A).score == -Causant.direction_time(reverse(A)).score
    @test size(Causant.generate_pair(; rows=30)) == (30, 2)
end

@testset "graphs" begin
    chain = Graph(["a" => "b", (:b, "-->", :c)])
    @test Causant.edges(chain) == Causant.edges(Graph(CHAIN))
    @test Causant.nodes(Graph([:b => :a]; nodes=[:z, :a])) == ["z", "a", "b"]
    @test Causant.separated(chain, :a, :c; given=:b) && !Causant.separated(chain, "a", ["c"])
    class = Causant.convert_graph(chain, "cpdag")
    @test [edge.mark for edge in Causant.edges(class)] == ["---", "---"]
    @test Causant.compare(parse(Graph, Causant.to_text(chain, "json")), chain).shd == 0
    path = tempname() * ".graphml"
    Causant.save(path, chain)
    @test Causant.edges(read(path, Graph)) == Causant.edges(chain)
    @test Causant.adjustment(chain, :b, :c).parents == ["a"]
    @test Causant.check(Graph([:a => :c, :c => :b]), ROWS; test="fisher_z").p_value < 1e-6
    @test Causant.effect(ROWS, :a, :b; graph=chain, method="linear").effect ≈
          covariance(A, B) / covariance(A, A)
    @test Causant.bootstrap(ROWS; test="fisher_z", resamples=5).resamples == 5
end

@testset "knowledge" begin
    known = Causant.add_tier!(Causant.require!(Knowledge(), :a, :b), [:a, :c]; sealed=true)
    @test describe(known).required == (from=["a"], to=["b"])
    @test describe(known).tiers.sealed == [1, 1]
    path, text = tempname(), "/knowledge\nrequiredirect\na b\n"
    write(path, text)
    @test describe(read(path, Knowledge)).required == describe(parse(Knowledge, text)).required ==
          describe(known).required
end

@testset "kernels" begin
    kernel = Kernel("gaussian"; bandwidth=2)
    exact = exp.(-(X .- Y') .^ 2 ./ 8)
    out = zeros(12, 6)
    Causant.gram!(view(out, 12:-2:1, :)', kernel, X, Y)
    @test out[12:-2:1, :]' ≈ exact
    @test iszero(out[1:2:end, :])
    @test_throws DimensionMismatch Causant.gram!(out, kernel, X, Y)
    @test_throws "strided" Causant.gram!(view(out, [1, 2, 3, 4, 5, 7], :), kernel, X, Y)
    @test Causant.embedding(kernel, X, Y) ≈ mean(eachrow(exact))
    @test Causant.mean_features(kernel, X, 8) ≈ mean(eachrow(Causant.features(kernel, X, 8)))
end
