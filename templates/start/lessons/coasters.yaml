title: The least-squares line and its limits
seed: SEED   # decides everyone's numbers; keep it from students

# The line comes from r and the standard deviations, and each step uses the rounded step before it.
notation: beta
carry: rounded-steps
when_not_significant: predict   # this lesson has no test of r

# Names from the bank ("grader list" shows them), or your own files, such as my-problem.yaml.
problems:
  - candle-line
  - two-lines
  - coaster-speed
  - use: height-and-shoe-length
    parts: [slope, interpret-slope, intercept, interpret-intercept, intercept-sense]
  - engel-food-spending
  - use: stopping-distance
    given: [plot]
    parts: [linearity, choice]
  - use: two-regression-lines
    parts: [reverse-prediction]
