title: Light and the growth of seedlings
topics: [inference, interpretation, software output]
level: advanced
text: >
  A botanist chooses {{ n }} oak seedlings at random from a forest, and records each one's daily sunlight
  and its height. Take the conditions for inference as met.
source: Simulated data
x: {name: sunlight, also: [light, sun], unit: hours, range: [2, 10], decimals: 1, limits: [0, 24]}
y: {name: height, also: [growth], unit: centimeters, range: [14, 42], decimals: 1}
generate: {n: [12, 18], r: [0.3, 0.8], significant: either}
given: [output]
parts:
  - {ask: slope-interval, round: 2}
  - ask: interpret-interval
  - ask: conclude-test
