title: Height and speed of roller coasters
topics: [summary statistics, least-squares line, prediction, extrapolation]
level: basic
text: >
  A chain of theme parks records the height and the top speed of each of its {{ n }} roller coasters. The
  records are summarized below.
source: Simulated data
x: {name: height, unit: feet, range: [30, 290], decimals: 0}
y: {name: top speed, also: [how fast], unit: mph, range: [22, 96], decimals: 0}
generate: {n: [18, 30], r: [0.80, 0.95]}
given: [summary]
round: 3
shuffle_predictions: true
parts:
  - ask: slope
  - ask: intercept
  - ask: equation
  - {ask: prediction, at: inside, round: 1}
  - {ask: prediction, at: outside, round: 1}
