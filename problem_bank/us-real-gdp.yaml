title: The size of the US economy
topics: [transformations, exponential model, time trend, real data]
level: advanced
text: The table gives the real gross domestic product of the United States in {{ n }} years, sampled from 1959 to 2008.
source: Federal Reserve Bank of St. Louis (FRED), by way of statsmodels (public domain). Yearly means, in 2005 dollars.
x: {name: time since 1959, letter: t, also: [year], unit: years, column: years_since_1959}
y: {name: real GDP, also: [economy, output], unit: billion dollars, column: real_gdp}
generate: {from: data/us-economy.csv, n: [7, 8]}
transform: log-y
log: e
given: [table, plot, equation]
round: 5
parts:
  - {ask: exponential-model, round: {figures: 5}}
  - ask: number
    name: yearly_growth
    text: By what percentage does the model say that real GDP grows each year?
    formula: 100 * (growth_factor - 1)
    unit: "%"
    round: 2
    mistakes:
      - {formula: 100 * growth_factor, feedback: "That is each year's GDP as a percentage of the last. Subtract 100."}
  - ask: number
    name: doubling_time
    text: How many years does the model say that it takes to double?
    formula: ln(2) / slope
    unit: years
    round: 1
    mistakes:
      - {formula: log(2) / slope, feedback: "The line uses natural logarithms, so divide ln 2 by the slope."}
