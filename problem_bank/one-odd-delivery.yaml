title: Delivery times
topics: [outliers, correlation]
level: standard
text: A courier logs the distance and the time of {{ n }} deliveries.
source: Simulated data
x: {name: distance, also: [how far], unit: miles, range: [2, 24], decimals: 0}
y: {name: delivery time, also: [duration], unit: minutes, range: [12, 75], decimals: 0}
generate: {n: [9, 10], r: [0.68, 0.86], shape: outlier, bend: up}
given: [table, plot]
parts:
  - ask: outlier-r
  - ask: outlier-slope
  - ask: r
  - ask: r-without-outlier
