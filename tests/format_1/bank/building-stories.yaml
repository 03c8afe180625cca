title: Heights and stories of tall buildings
topics: [least-squares line, prediction, extrapolation]
level: basic
text: >
  A planner in an imaginary city lists the height and the number of stories of {{ n }} of its
  tallest buildings.
x: {name: height, unit: feet, range: [480, 880], decimals: 0}
y: {name: number of stories, unit: stories, range: [25, 70], decimals: 0}
generate: {n: [8, 10], r: [0.80, 0.97]}
given: [table, plot]
round: 3
shuffle_predictions: true
parts:
  - ask: slope
  - ask: intercept
  - ask: equation
  - {ask: prediction, at: inside}
  - {ask: prediction, at: outside}
