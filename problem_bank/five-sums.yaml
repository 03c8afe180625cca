title: Compost and tomatoes
topics: [sums, least-squares line, correlation, by hand]
level: basic
text: A gardener gives {{ n }} tomato plants different amounts of compost, and weighs the fruit from each plant.
source: Simulated data
x: {name: amount of compost, also: [fertilizer], unit: cups, range: [1, 12], decimals: 0}
y: {name: yield, also: [harvest, crop], unit: pounds, range: [6, 28], decimals: 0}
generate: {n: [5, 6], r: [0.85, 0.98]}
parts: [sum-x, sum-y, sum-xy, sum-x2, sum-y2, slope, intercept, r]
