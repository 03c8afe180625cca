title: Tire tread and braking distance
topics: [inference, software output, one-sided test, interpretation]
level: advanced
source: Simulated data
text: >
  Engineers measure a car's braking distance on a wet road with {{ n }} randomly chosen sets of tires, to see whether deeper
  tread goes with shorter stops. Take the conditions for inference as met.
x: {name: tread depth, also: [tread], unit: millimeters, range: [2, 9], decimals: 1}
y: {name: braking distance, also: [stopping distance, stops], unit: meters, range: [28, 46], decimals: 1}
generate: {n: [10, 16], r: [-0.68, -0.2], significant: either}
given: [output]
software: ti-84
tail: less
parts: [hypotheses, {ask: p-value, avoid_tiny: true}, conclude-test]
