title: Heating a house in winter
topics: [interpretation, intercept, negative values]
level: standard
text: Imagine a house whose owner logs the outdoor temperature and the energy used for heating on {{ n }} days.
x: {name: outdoor temperature, unit: °C, range: [-12, 13], decimals: 0}
y: {name: energy used, unit: kWh, range: [18, 95], decimals: 0}
generate: {n: [7, 8], r: [-0.98, -0.88]}
given: [table, plot]
parts:
  - ask: slope
  - ask: intercept
  - ask: intercept-meaning
  - ask: intercept-sense
