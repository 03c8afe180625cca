title: Weight and fuel economy of cars
topics: [software output, r-squared, correlation, prediction]
level: standard
text: A consumer magazine tests {{ n }} cars, and uses software to predict fuel economy from weight.
source: Simulated data
x: {name: weight, also: [mass], unit: tons, range: [1.1, 2.7], decimals: 2}
y: {name: fuel economy, also: [gas mileage, fuel efficiency], unit: miles per gallon, range: [15, 42], decimals: 1}
generate: {n: [18, 30], r: [-0.93, -0.75]}
given: [output]
parts:
  - ask: equation
  - ask: r
  - {ask: prediction, at: inside, round: 1}
  - ask: r-squared-meaning
  - ask: interpret-slope
  - ask: interpret-s
