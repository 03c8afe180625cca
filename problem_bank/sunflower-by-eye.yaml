title: Watering sunflowers
topics: [scatter plot, line of best fit, explanatory variable]
level: basic
source: Simulated data
text: A gardener wants to predict how tall a sunflower grows from how much water it gets each week, and measures {{ n }} plants.
x: {name: weekly water, also: [watering], unit: liters, range: [2, 20], decimals: 0}
y: {name: height, unit: centimeters, range: [90, 240], decimals: 0}
generate: {n: [12, 14], r: [0.86, 0.96]}
given: [plot]
parts: [explanatory, direction, form, draw-line, slope-units]
