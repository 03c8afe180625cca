title: Iced drinks at a café
topics: [summary statistics, least-squares line, correlation]
level: basic
text: A café records the day's high temperature and its sales of iced drinks on {{ n }} days.
source: Simulated data
x: {name: temperature, also: [heat], unit: °F, range: [58, 96], decimals: 0}
y: {name: number of drinks sold, also: [sales], unit: drinks, range: [20, 150], decimals: 0}
generate: {n: [6, 8], r: [0.86, 0.98]}
parts: [mean-x, mean-y, sd-x, sd-y, r, {ask: slope, method: summary}, intercept, interpret-slope]
