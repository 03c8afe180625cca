title: How long a kettle takes to boil
topics: [Sxx and Sxy, least-squares line, correlation, units]
level: standard
source: Simulated data
text: A student fills a kettle with {{ n }} different volumes of water, and times how long each takes to boil.
x: {name: volume, letter: v, also: [amount of water], unit: cups, range: [1, 8], decimals: 1}
y: {name: boiling time, letter: t, also: [time to boil], unit: seconds, range: [70, 330], decimals: 0}
generate: {n: [7, 9], r: [0.93, 0.99]}
given: [sums]
parts: [sxx, sxy, syy, slope, intercept, r, slope-units]
