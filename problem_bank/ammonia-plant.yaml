title: Ammonia lost at a chemical plant
topics: [sums, Sxx and Sxy, coding, least-squares line, real data]
level: standard
text: >
  A plant turns ammonia into nitric acid. On {{ n }} days, sampled from a record of 21, $x$ is the air flow, which
  measures how fast the plant is run. The loss is coded: $y$ is 10 times the percentage of the ammonia that escapes.
source: K. A. Brownlee (1965), Statistical Theory and Methodology in Science and Engineering, by way of statsmodels (public domain).
x: {name: air flow, also: [rate of operation], column: air_flow}
y: {name: coded loss, also: [stack loss, ammonia lost], column: stack_loss}
generate: {from: data/stack-loss.csv, n: [11, 14], r: [0.8, 0.99]}
given: [sums]
parts:
  - {ask: sxx, round: 2}
  - {ask: sxy, round: 2}
  - ask: equation
  - ask: number
    name: percentage
    at: inside
    text: Predict the percentage of the ammonia that escapes when the air flow is {{ at }}.
    formula: prediction / 10
    unit: "%"
    round: 2
    mistakes:
      - {formula: prediction, feedback: That is the coded loss. Divide it by 10 to get the percentage.}
      - {formula: 10 * prediction, feedback: "The coded loss is 10 times the percentage, so divide by 10."}
  - ask: choice
    text: How does the correlation of air flow with the percentage lost compare with that of $x$ with $y$?
    correct: It is exactly the same.
    wrong:
      - {text: It is one tenth as large., feedback: "That holds for the slope, but r has no unit."}
      - {text: It is ten times as large., feedback: Multiplying a variable by a positive number does not change r.}
    solution: Coding by a positive multiple changes the slope and the intercept, but not $r$.
