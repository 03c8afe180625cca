title: Heating a house in winter
topics: [interpretation, intercept, negative values]
level: standard
text: A homeowner logs the outdoor temperature and the energy used for heating on {{ n }} days.
source: Simulated data
x: {name: outdoor temperature, also: [weather], unit: °C, range: [-12, 13], decimals: 0}
y: {name: energy used, also: [electricity, heating, power], unit: kWh, range: [18, 95], decimals: 0}
generate: {n: [7, 8], r: [-0.98, -0.88]}
given: [table, plot]
parts:
  - ask: slope
  - ask: intercept
  - ask: interpret-slope
  - ask: interpret-intercept
  - ask: intercept-sense
