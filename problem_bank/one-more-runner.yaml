title: Training and race speed
topics: [influence, slope, correlation, sums]
level: advanced
source: Simulated data
text: A club records the weekly training distance and the race speed of {{ n }} runners. Then one more runner joins.
x: {name: training distance, unit: miles, range: [10, 34], decimals: 0}
y: {name: race speed, unit: mph, range: [6, 9], decimals: 1}
generate: {n: [7, 8], r: [0.75, 0.9]}
given: [plot, sums]
round: 4
parts: [added-point-slope, slope, slope-with-point]
