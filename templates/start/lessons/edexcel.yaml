title: "Edexcel: correlation and regression"
seed: SEED   # decides everyone's numbers; keep it from students
preset: edexcel

# Names from the bank ("grader list" shows them), or your own files, such as my-problem.yaml.
problems:
  - kettle-boiling-time
  - altitude-and-pressure
  - ammonia-plant
  - taxi-fares
  - rainfall-and-visitors
  - yeast-growth
  - baking-contest
