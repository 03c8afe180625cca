title: Absences and exam scores
topics: [sums, least-squares line, correlation, prediction, extrapolation]
level: basic
text: >
  An instructor records the number of absences and the final exam score of each of {{ n }} students. The
  sums are given below.
source: Simulated data
x: {name: number of absences, also: [classes missed, days missed], unit: absences, range: [0, 16], decimals: 0, limits: [0, 22]}
y: {name: exam score, also: [grade, mark], unit: points, range: [42, 98], decimals: 0, limits: [0, 100]}
generate: {n: [9, 12], r: [-0.95, -0.75], intercept: [82, 98]}
given: [sums]
shuffle_predictions: true
parts:
  - ask: slope
  - ask: intercept
  - ask: r
  - {ask: prediction, at: inside, round: 1}
  - {ask: prediction, at: outside, round: 1}
