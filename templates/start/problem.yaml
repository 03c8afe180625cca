title: Study time and test scores
text: A teacher asks {{ n }} students how long they studied for a test.
x: {name: study time, unit: hours, range: [1, 12], decimals: 1}
y: {name: test score, unit: points, range: [45, 98], decimals: 0}
generate: {n: [8, 10], r: [0.80, 0.95]}
given: [table, plot]
round: 3
shuffle_predictions: true
parts:
  - ask: slope
  - ask: intercept
  - ask: prediction
