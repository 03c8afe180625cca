title: Heights and stories of tall buildings
topics: [least-squares line, prediction, extrapolation]
level: basic
text: A planner lists the height and the number of stories of {{ n }} of a city's tallest buildings.
source: Simulated data
x: {name: height, unit: feet, range: [480, 880], decimals: 0}
y: {name: number of stories, also: [floors], unit: stories, range: [25, 70], decimals: 0}
# These ranges keep each building between about 11 and 17 feet a story.
generate: {n: [8, 10], r: [0.95, 0.98], slope: [0.06, 0.072], intercept: [2, 6]}
given: [table, plot]
round: 3
shuffle_predictions: true
parts:
  - ask: slope
  - ask: intercept
  - ask: equation
  - {ask: prediction, at: inside}
  - {ask: prediction, at: outside}
