title: Oven temperature and energy use
topics: [inference, analysis of variance, r-squared]
level: advanced
source: Simulated data
text: >
  A bakery regresses the energy used on the oven's temperature, for {{ n }} batches of bread. Some entries of
  the table are hidden.
x: {name: oven temperature, unit: °C, range: [180, 250], step: 5}
y: {name: energy used, unit: kWh, range: [12, 34], decimals: 1}
generate: {n: [10, 28], r: [0.55, 0.9]}
given: [anova]
parts:
  - df
  - {ask: ssr, round: 3}
  - {ask: mse, round: 3}
  - {ask: f, round: 2}
  - r-squared
