title: Taxi fares
topics: [interpretation, slope, intercept, prediction]
level: basic
variables:
  extra: [3, 4, 5, 6]
text: The line below was fitted to {{ n }} taxi rides in a city where traffic also affects the fare.
source: Simulated data
x: {name: distance, also: [trip length], unit: miles, range: [0.5, 14], decimals: 1}
y: {name: fare, also: [cost, price], unit: dollars, range: [3, 52], decimals: 2}
generate: {n: [25, 40], r: [0.96, 0.99], slope: [1.8, 2.9], intercept: [3, 7]}
given: [equation]
round: 2
parts:
  - ask: slope-meaning
  - ask: intercept-meaning
  - {ask: prediction, at: inside}
  - ask: number
    name: difference
    text: One ride is {{ extra }} miles longer than another. How much higher is its predicted fare?
    formula: slope * extra
    unit: dollars
    mistakes:
      - {formula: slope * extra + intercept, feedback: "Both fares include the intercept, so it cancels in their difference."}
      - {formula: slope, feedback: "That is the difference for one mile: multiply it by the extra distance."}
