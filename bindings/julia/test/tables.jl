@testset "every layout gives the same cells" begin
    whole = reshape(collect(1.0:24), 6, 4)
    in_place = Any[whole, whole', view(whole, 6:-2:1, 4:-1:2), view(whole', 2:3, :),
                   view(whole, 2, :), Float32.(whole), Int32.(whole), Int64.(whole)]
    converted = Any[view(whole, [1, 4, 2], :), UInt8.(whole), 1:5]
    @test all(Causant.is_strided, in_place)
    for array in [in_place; converted]
        @test cells(Data(array)) == reshape(collect(array), size(array, 1), :)
    end
end

@testset "views are not copied" begin
    rows = view(zeros(200_000, 2), 1:2:200_000, :)
    Data(rows)
    @test @allocated(Data(rows)) < 10_000
end

@testset "named columns" begin
    data = Data((size=[1, missing, 3], colour=["red", missing, "blå"], open=[true, false, true]))
    @test names(data) == ["size", "colour", "open"]
    @test isequal(data[:, :size], [1, NaN, 3])
    @test isequal(data[:, 2], ["red", missing, "blå"])
    @test data[:, end] == ["true", "false", "true"]
    Causant.add_labels!(data, "grade", [2, missing, 1], ["low", "high"]; kind=:ordinal)
    @test isequal(data[:, "grade"], ["high", missing, "low"])
    @test [Causant.kind(data, j) for j in (1, 2, 4)] == [:continuous, :categorical, :ordinal]
    @test names(Data(Dict(:y => Y, :x => X))) == names(Data("x" => X, "y" => Y)) == ["x", "y"]
    @test Causant.kind(Causant.declare((; X, Y); categorical=:Y), :Y) == :categorical
end

@testset "what cannot be a table is refused" begin
    @test_throws DimensionMismatch Data([X Y]; names=["x"])
    @test_throws "kind must be one of" Data(X; kind=:nominal)
    @test_throws "only numbers or only labels" Data([1, "two"])
    @test_throws "cannot hold" Data([2^60 + 1])
    @test_throws "cannot hold" Data([2^60 + 1, missing])
    @test_throws "is not a table" Data(3)
    @test_throws "not a vector" Data((x=3,))
    @test_throws "NUL" Data(["a\0b"])
    @test_throws BoundsError ROWS[:, 0]
    @test_throws BoundsError Causant.add_labels!(Data(), "grade", [0], ["low"])
end

@testset "files" begin
    path = tempname()
    write(path, "x;y\n1,5;2\n3;4\n5;7\n")
    @test cells(Causant.read_csv(path; separator=';')) == [1.5 2; 3 4; 5 7]
    batches = Reader(reader -> collect(Iterators.partition(reader, 2)), path)
    @test size.(batches) == [(2, 2), (1, 2)]
    @test Causant.line(batches[2], 1) == 4
end
