import causant

analysis = causant.analyze("examples/auto_mpg.csv", categorical="origin")
print(analysis)
