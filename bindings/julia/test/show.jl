plain(object) = repr(MIME"text/plain"(), object)

@test repr(ROWS) == "Causant.Data(400×3)"
@test contains(plain(ROWS), r"name +kind +labels +missing +role +note\n +a +continuous +0 +0 +variable")
@test plain(Graph(CHAIN)) == "Causant.Graph(3 nodes, 2 edges)\n  a --> b\n  b --> c"
@test repr(Kernel("gaussian"; bandwidth=2)) == "Causant.Kernel(gaussian(bandwidth=2))"
@test contains(plain(Causant.measure(X, Y; method="dcor")), "\n  value: 0.571026\n")
@test contains(plain(Causant.test(X, zero(X))), "\n  warning: ")
@test contains(plain(Data(zeros(2, 12))), "and 2 more")
@test contains(plain(Density(; family="frank", parameters=5)), "frank")
@test contains(plain(CHAIN), "\n  b = ")
@test contains(plain(Knowledge()), "tiers: none")
@test startswith(plain(Sketch(ROWS)), "Causant.Sketch(0 rows)\n")
@test plain(let token = Causant.Cancel(); close(token); token end) == "Causant.Cancel(closed)"
