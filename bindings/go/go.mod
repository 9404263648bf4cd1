module causant

go 1.25
