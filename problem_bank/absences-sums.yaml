title: Absences and exam scores, from the sums
text: An imaginary instructor has totalled the absences and the final exam scores of {{ n }} students.
x: {name: number of absences, unit: absences, range: [0, 16], decimals: 0}
y: {name: exam score, unit: points, range: [42, 98], decimals: 0, limits: [0, 100]}
generate: {n: [9, 12], r: [-0.95, -0.75]}
given: [sums]
shuffle_predictions: true
parts:
  - ask: slope
  - ask: intercept
  - ask: r
  - {ask: prediction, at: inside, round: 1}
  - {ask: prediction, at: outside, round: 1}
