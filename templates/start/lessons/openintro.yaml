title: "OpenIntro: introduction to linear regression"
seed: SEED   # decides everyone's numbers; keep it from students
preset: openintro

# Names from the bank ("grader list" shows them), or your own files, such as my-problem.yaml.
problems:
  - four-scatter-plots
  - plots-and-residual-plots
  - coaster-speed
  - seattle-highs-and-lows
  - one-large-house
  - testing-a-slope
  - apartment-rents
