title: Regression lines, residuals and prediction
seed: SEED   # decides everyone's numbers; keep it from students

# The line comes from the sums, and predictions come from the rounded equation.
notation: mx+b
carry: rounded-equation

# Names from the bank ("grader list" shows them), or your own files, such as my-problem.yaml.
problems:
  - five-sums
  - building-stories
  - when-to-predict
  - use: used-car-price
    parts: [direction, equation, slope-meaning, intercept-meaning, residual]
  - two-lines
