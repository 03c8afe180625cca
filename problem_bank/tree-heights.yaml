title: Trunk width and tree height
topics: [transformations, power model, prediction]
level: advanced
source: Simulated data
text: A forester measures the trunk diameter and the height of {{ n }} pines.
x: {name: trunk diameter, unit: centimeters, range: [8, 90], decimals: 0}
y: {name: height, unit: meters, range: [5, 45], decimals: 1}
generate: {n: [6, 8], r: [0.95, 0.99], slope: [0.55, 0.7]}
transform: log-both
log: e
round: 4
parts:
  - equation
  - {ask: power-model, round: 4}
  - {ask: prediction, at: inside, round: 1}
