title: "OpenStax: linear regression and correlation"
seed: SEED   # decides everyone's numbers; keep it from students
preset: openstax

# Names from the bank ("grader list" shows them), or your own files, such as my-problem.yaml.
problems:
  - sunflower-by-eye
  - used-car-price
  - taxi-fares
  - when-to-predict
  - pool-laps
  - one-odd-delivery
  - adelie-bills-and-flippers
