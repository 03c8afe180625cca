title: "IB: bivariate statistics"
seed: SEED   # decides everyone's numbers; keep it from students
preset: ib

# Names from the bank ("grader list" shows them), or your own files, such as my-problem.yaml.
problems:
  - sunflower-by-eye
  - music-and-typing
  - means-to-line
  - used-car-price
  - two-regression-lines
  - ranking-the-states
  - tree-heights
