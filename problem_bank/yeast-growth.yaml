title: Yeast in a warm broth
topics: [transformations, exponential model, prediction]
level: advanced
source: Simulated data
text: A biologist counts the yeast cells in a drop of broth at {{ n }} times after warming it.
x: {name: time, letter: t, unit: hours, range: [1, 14], decimals: 0}
y: {name: number of cells, unit: cells, range: [20, 2400], decimals: 0}
generate: {n: [6, 7], r: [0.985, 0.998]}
transform: log-y
given: [table, logs, plot]
round: 4
parts:
  - equation
  - {ask: exponential-model, round: 3}
  - {ask: prediction, at: inside, round: 0}
