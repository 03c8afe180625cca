title: "Triola: correlation and regression"
seed: SEED   # decides everyone's numbers; keep it from students
preset: triola

# Names from the bank ("grader list" shows them), or your own files, such as my-problem.yaml.
problems:
  - five-sums
  - commute-and-quiz
  - sleep-and-reaction
  - pacific-fall-temperature
  - pacific-prediction-interval
  - apartment-rents
  - video-views
