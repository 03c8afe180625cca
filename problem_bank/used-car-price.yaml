title: Age and price of used cars
topics: [scatter plot, r-squared, prediction, residuals]
level: standard
text: A dealer is offering {{ n }} used cars of one model.
source: Simulated data
x: {name: age, also: [how old], unit: years, range: [2, 12], decimals: 1}
y: {name: price, also: [cost, value], unit: thousand dollars, range: [4, 26], decimals: 1}
generate: {n: [7, 9], r: [-0.97, -0.85]}
given: [table, grid]
parts:
  - ask: r
  - ask: r-squared
  - ask: equation
  - {ask: prediction, at: inside, round: 2}
  - {ask: residual, at: inside, round: 2}
