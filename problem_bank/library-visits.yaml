title: Town size and library visits
topics: [leverage, influence, outliers]
level: advanced
source: Simulated data
text: A county compares the population with the weekly number of library visits in its {{ n }} towns.
x: {name: population, unit: thousand people, range: [4, 70], decimals: 0}
y: {name: number of visits, unit: visits, range: [200, 2600], step: 10}
generate: {n: [9, 10], r: [0.88, 0.985], shape: [influential, leverage]}
given: [table, plot]
parts: [influence, {ask: leverage, at: inside}]
