title: Regression exam review
seed: SEED   # decides everyone's numbers; keep it from students

# Names from the bank ("grader list" shows them), or your own files, such as my-problem.yaml.
problems:
  # Each student gets one of these, and each is worth 5 points.
  - pick: 1
    from: [building-stories, coaster-speed, absences-sums]
  - taxi-fares
  # A bank problem with other parts.
  - use: used-car-price
    given: [table, plot]
    parts: [r, r-squared-meaning, equation, residual]
  - when-to-predict
  - residual-patterns
  # Each of these is worth 4 points.
  - pick: 1
    from: [one-odd-delivery, one-large-house]
  - reading-output
