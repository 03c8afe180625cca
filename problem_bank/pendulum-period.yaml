title: The swing of a pendulum
topics: [transformations, power model, prediction]
level: advanced
source: Simulated data
text: A class times one full swing of a pendulum at {{ n }} lengths of string.
x: {name: length, unit: centimeters, range: [15, 180], step: 5}
y: {name: period, unit: seconds, range: [0.6, 3.2], decimals: 2}
generate: {n: [6, 8], r: [0.985, 0.996], slope: [0.47, 0.53], intercept: [-1.72, -1.5]}
transform: log-both
log: e
round: 4
parts:
  - equation
  - {ask: power-model, round: 4}
  - {ask: prediction, at: inside, round: 2}
