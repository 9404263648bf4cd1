using Causant, Test
using Causant: Data, Density, Graph, Kernel, Knowledge, Monitor, Predictor, Reader, Sem, Sketch,
    Transform, describe, fit

const X, Y = [0.0, 1, 3, 7, 8, 12], [5.0, 1, 0, 2, 9, 4]
const CHAIN = parse(Sem, "a = normal(0, 1); b = 2 * a + normal(0, 1); c = b + normal(0, 1)")
const ROWS = Causant.sample(CHAIN, 400)
const A, B, C = (ROWS[:, name] for name in names(ROWS))

mean(values) = sum(values) / length(values)
covariance(x, y) = mean(x .* y) - mean(x) * mean(y)
correlation(x, y) = covariance(x, y) / sqrt(covariance(x, x) * covariance(y, y))
cells(data::Data) = stack(data[:, j] for j in axes(data, 2))

@testset "Causant" begin
    @testset "$file" for file in ("tables", "options", "ownership", "calls", "models", "show")
        include("$file.jl")
    end
    @testset "names" begin
        @test all(name -> isdefined(Causant, name), names(Causant))
        @test isempty(Docs.undocumented_names(Causant))
        @test isempty(detect_ambiguities(Causant))
        @test Causant.version() == pkgversion(Causant)
        @test Causant.version() == VersionNumber(Causant.build_info().version)
        @test "hsic" in Causant.methods().methods.name
    end
end
