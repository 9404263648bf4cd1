@testset "densities" begin
    vine = fit(Density, ROWS; families="gaussian")
    @test names(vine) == ["a", "b", "c"]
    @test describe(Causant.edge(vine, 1)).tau == describe(vine).edges.tau[1]
    @test isempty(describe(Causant.adapt(vine, ROWS, ROWS)).changed_margins)
    @test Causant.scenario(vine; given_quantiles=:a => "0.75:").probability ≈ 0.25 atol = 0.02
    @test_throws DimensionMismatch Causant.sample!(zeros(5, 2), vine)
    @test_throws "column" Causant.apply!(zeros(400, 2), vine, ROWS)

    frank = Density(; family="frank", parameters=5)
    uniforms = Causant.sample(frank, 100)
    @test Causant.apply(Causant.from_vinecopulib(Causant.to_vinecopulib(frank)), uniforms) ≈
          Causant.apply(frank, uniforms)
    @test Causant.test(frank, uniforms; resamples=9).statistic > 0

    normal = fit(Density, ROWS; method="multivariate_normal")
    @test names(Causant.condition(normal; given=:b => 1)) == ["a", "c"]
    coloured = fit(Density, (; A, sign=ifelse.(B .> 0, "plus", "minus")); families="gaussian")
    @test sort(Causant.labels(coloured, :sign)) == ["minus", "plus"]
end

@testset "transforms, predictors and classifiers" begin
    axes = fit(Transform, ROWS; components=2)
    @test Causant.component_count(axes) == length(Causant.outputs(axes).names) == 2
    teacher = fit(Predictor, B, C)
    @test correlation(vec(Causant.apply(teacher, B)), C) > 0.8
    by_table = Causant.distil((; A), (; C); privileged=(; B))
    by_name = Causant.distil((; A, B), (; C); privileged=:B)
    @test Causant.apply(by_table, (; A)) ≈ Causant.apply(by_name, (; A))

    pairs = [Causant.generate_pair(; index, rows=50) for index in 1:8]
    trained = fit(Causant.Classifier, pairs, fill(:x_causes_y, 8); method="rcc", trees=2,
                  features=4, least_leaf=1)
    @test describe(trained).pairs == 8
    @test size(Causant.features(trained, pairs[1]).features, 1) == 2
    @test_throws DimensionMismatch fit(Causant.Classifier, pairs, [:x_causes_y])
end

@testset "structural equation models" begin
    @test Causant.sample(Causant.intervene(CHAIN, "a = 0"), 400)[:, :b] ≈ B - 2A
    @test Causant.counterfactual(CHAIN, ROWS; var"do"=:b => 1)[:, :c] ≈ C - B .+ 1
end

@testset "sketches" begin
    path = tempname()
    write(path, "a,b,c\n", join(("$a,$b,$c\n" for (a, b, c) in zip(A, B, C))))
    sketch = Reader(reader -> Sketch(reader; target=:c), path)
    @test Causant.row_count.([empty(sketch), merge(sketch, sketch), sketch]) == [0, 800, 400]
    @test Causant.moments(sketch).n == Causant.analyze(sketch; test="fisher_z").n == 400
    @test Causant.screen(sketch; method="pearson").value[1, 2] ≈ correlation(A, B)
    @test Causant.test(sketch, :a, :c; given=:b, method="fisher_z").p_value ≈
          Causant.test(A, C; given=B, method="fisher_z").p_value
    @test Causant.edges(Causant.discover(sketch; test="fisher_z")) ==
          Causant.edges(Causant.discover(ROWS; test="fisher_z"))
    shifted = Causant.add!(empty(sketch), (a=A .+ 1, b=B, c=C))
    @test Causant.two_sample(sketch, shifted).p_value < 0.01
    @test Causant.component_count(fit(Transform, sketch; components=2)) == 2
    @test correlation(vec(Causant.apply(fit(Predictor, sketch), ROWS)), C) > 0.8
end

@testset "monitors" begin
    monitor = fit(Monitor, (; A, side=ifelse.(reverse(A) .> 0, "right", "left")))
    @test names(monitor) == ["A", "side"] && sort(Causant.labels(monitor, 2)) == ["left", "right"]
    twin = deepcopy(monitor)
    drifted = [A .+ 5 zeros(400)]
    alarm = findfirst(row -> Causant.feed!(monitor, row), eachrow(drifted))
    @test Causant.score(monitor) > 1
    @test Causant.changes(monitor)[1][(:x, :y)] == (x="A", y=nothing)
    @test !Causant.feed!(Causant.reset!(monitor), [1, missing])
    @test Causant.row_count(monitor) == alarm + 1
    @test Causant.skipped_count(monitor) == Causant.alarm_count(monitor) == 1
    side = fill(Causant.labels(twin, :side)[1], 400)
    @test Causant.feed_data!(twin, (A=A .+ 5, side)).alarms[1] == alarm - 1
end

@testset "warnings are logged where no result holds them" begin
    @test_logs (:warn, r"flat") match_mode = :any Causant.discover((; A, flat=zero(A)))
end
