title: Rainfall and visitors to a garden
topics: [inference, hypotheses, one-sided test, critical value]
level: standard
source: Simulated data
text: >
  The manager of a public garden believes that wetter weeks bring fewer visitors, and checks a random sample
  of {{ n }} weeks.
x: {name: rainfall, unit: millimeters, range: [0, 60], decimals: 0}
y: {name: number of visitors, unit: visitors, range: [400, 1900], decimals: 0}
generate: {n: [8, 30], r: [-0.75, -0.12], significant: either}
given: [r]
tail: less
parts: [r-hypotheses, critical-r, significance]
