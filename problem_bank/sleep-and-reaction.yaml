title: Sleep and reaction time
topics: [correlation, significance, prediction]
level: standard
text: In a study, {{ n }} volunteers report how long they slept last night and then take a reaction test.
source: Simulated data
x: {name: time asleep, also: [sleep, slept], unit: hours, range: [4, 9.5], decimals: 1, limits: [0, 14]}
y: {name: reaction time, also: [reflexes, response time], unit: milliseconds, range: [220, 340], decimals: 0}
generate: {n: [8, 10], r: [-0.9, -0.35]}
given: [table, plot]
parts:
  - ask: r
  - ask: equation
  - {ask: prediction, at: inside, round: 1}
  - ask: interpret-slope
  - {ask: explain-prediction, at: either}
  - ask: explain-causation
