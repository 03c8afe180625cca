title: Stretching a steel wire
topics: [significant figures, least-squares line, prediction]
level: standard
text: A physics student hangs {{ n }} different loads from a steel wire and measures how far it stretches.
source: Simulated data
x: {name: load, also: [weight, mass], unit: grams, range: [500, 6000], step: 100}
y: {name: stretch, also: [extension, length], unit: millimeters, range: [0.2, 4.5], decimals: 2}
generate: {n: [6, 7], r: [0.985, 0.997], slope: [0.0004, 0.0007], intercept: [0.1, 0.3]}
round: {figures: 3}
parts:
  - ask: slope
  - ask: intercept
  - {ask: prediction, at: inside}
  - ask: number
    name: per_kilogram
    text: How much more stretch does the line predict for each extra kilogram (1,000 grams)?
    formula: 1000 * slope
    unit: millimeters
    mistakes:
      - {formula: 1000 * slope + intercept, feedback: "That is the prediction at 1,000 grams. A difference has no intercept in it."}
  - ask: interpret-slope
