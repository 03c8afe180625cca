title: Laps swum and calories burned
topics: [outliers, residuals, standard deviation of the residuals]
level: standard
source: Simulated data
text: A coach records how many laps each of {{ n }} swimmers swims, and the calories that each one's watch reports.
cases: {name: Swimmer, labels: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]}
x: {name: number of laps, unit: laps, range: [10, 60], decimals: 0}
y: {name: energy burned, unit: calories, range: [140, 620], decimals: 0}
generate: {n: [9, 10], r: [0.84, 0.94], shape: [straight, outlier]}
given: [table, line, equation]
round: 2
parts: [largest-residual, {ask: residual-sd, round: 1}, outliers-2s]
