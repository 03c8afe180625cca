title: Linear regression homework
seed: SEED   # decides everyone's numbers; keep it from students

# Names from the bank ("grader list" shows them), or your own files, such as my-problem.yaml.
problems:
  - building-stories
  - coaster-speed
