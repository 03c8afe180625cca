title: Screen time and battery life
topics: [scatter plot, interpretation, r-squared]
level: standard
text: >
  A repair shop asks {{ n }} owners of one model of phone how long they used it that day, and reads the
  charge left at night.
source: Simulated data
x: {name: screen time, also: [phone use, usage], unit: hours, range: [0.5, 7], decimals: 1, limits: [0, 24]}
y: {name: charge left, also: [battery], unit: "%", range: [15, 85], decimals: 0, limits: [0, 100]}
generate: {n: [12, 16], r: [-0.96, -0.6]}
given: [plot, output]
parts: [describe-plot, interpret-slope, interpret-intercept, interpret-r-squared]
