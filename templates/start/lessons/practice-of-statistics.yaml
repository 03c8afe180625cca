title: "The Practice of Statistics: two-variable data and inference"
seed: SEED   # decides everyone's numbers; keep it from students
preset: practice-of-statistics

# Names from the bank ("grader list" shows them), or your own files, such as my-problem.yaml.
problems:
  - screen-time-in-words
  - reading-output
  - residual-patterns
  - library-visits
  - yeast-growth
  - delivery-weights
  - seedlings-inference
