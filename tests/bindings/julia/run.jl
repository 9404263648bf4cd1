# The package's own tests, and those that need the rest of the repository.
using Test

# The package is compiled; the tests, which run once, need not be.
Base.Experimental.@compiler_options compile=min infer=false

const PACKAGE = joinpath(@__DIR__, "../../../bindings/julia")

function printed(run)
    mktemp() do path, file
        redirect_stdout(run, file)
        close(file)
        read(path, String)
    end
end

@testset "Julia" begin
    include(joinpath(PACKAGE, "test/runtests.jl"))
    @testset "shared cases" include("cases.jl")

    @testset "example" begin
        push!(ARGS, joinpath(PACKAGE, "../../examples/auto_mpg.csv"), "categorical=origin")
        output = printed(() -> Base.include(Module(), joinpath(PACKAGE, "examples/analyze.jl")))
        @test occursin(r"mpg --. weight|weight --. mpg", output)
    end

    @testset "README" begin
        readme = read(joinpath(PACKAGE, "README.md"), String)
        code = join(only(block) for block in eachmatch(r"```julia\n(.*?)```"s, readme))
        output = cd(() -> printed(() -> include_string(Module(), code)), mktempdir())
        promised = [only(comment) for comment in eachmatch(r"println.* # (.*)", code)]
        @test !isempty(promised)
        @test split(chomp(output), '\n') == promised
    end
end
